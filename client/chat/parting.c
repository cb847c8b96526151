#include "client/chat/parting.h"

#include <glib/gi18n.h>

typedef struct {
    Unread *unread;
    Unread *unsent;
    GHashTable *passed_on; /* UnreadMessage, by the id of the line that carries it */
} Parting;

static void on_taken(Parting *parting, const char *id)
{
    unread_remove(parting->unread, g_hash_table_lookup(parting->passed_on, id));
}

static void on_given_up(Parting *parting, const char *id, const char *peer, const char *text)
{
    if (!g_hash_table_contains(parting->passed_on, id))
        unread_add(parting->unsent, peer, text, NULL);
}

/* With our priority below zero, what we send to our own address goes to the everyday client, or
 * waits for it. */
static void pass_on_unread(Parting *parting, Session *session, Outbox *outbox)
{
    session_set_priority(session, -1);
    for (const GList *at = unread_messages(parting->unread); at; at = at->next) {
        const UnreadMessage *message = at->data;
        g_autofree char *text =
            /* Translators: an address, and the message that came from it. */
            g_strdup_printf(_("Unread in Parlour Chat, from %s: %s"), message->from, message->text);
        const char *id = outbox_say(outbox, NULL, session_account(session)->address, text, NULL);
        g_hash_table_insert(parting->passed_on, g_strdup(id), at->data);
    }
}

void parting_settle(Session *session, Outbox *outbox, Unread *unread, Unread *unsent)
{
    g_autoptr(GHashTable) passed_on = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Parting parting = {unread, unsent, passed_on};
    g_object_connect(outbox, "swapped-signal::taken", on_taken, &parting,
                     "swapped-signal::given-up", on_given_up, &parting, "swapped-signal::bounced",
                     on_given_up, &parting, NULL);
    if (session_state(session) == SESSION_ONLINE && unread_messages(unread))
        pass_on_unread(&parting, session, outbox);
    outbox_finish(outbox);
    g_signal_handlers_disconnect_by_data(outbox, &parting);
}
