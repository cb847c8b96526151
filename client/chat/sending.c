#include "client/chat/sending.h"

struct Sending {
    Outbox *outbox;
    Unread *lines;
    GHashTable *by_id; /* of UnreadMessage */
};

static void on_settled(Sending *sending, const char *id)
{
    unread_remove(sending->lines, g_hash_table_lookup(sending->by_id, id));
    g_hash_table_remove(sending->by_id, id);
}

Sending *sending_new(const char *account, Outbox *outbox, Unread *unsent, UnreadProblemFunc report,
                     void *data)
{
    g_autofree char *path = unread_path("sending", account);
    Sending *sending = g_new(Sending, 1);
    *sending = (Sending){outbox, unread_load(path, report, data),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (const GList *at = unread_messages(sending->lines); at; at = at->next) {
        const UnreadMessage *line = at->data;
        unread_add(unsent, line->from, line->text, line->sent);
    }
    unread_save_now(unsent);
    unread_forget(sending->lines, NULL);
    g_object_connect(outbox, "swapped-signal::taken", on_settled, sending,
                     "swapped-signal::given-up", on_settled, sending, "swapped-signal::bounced",
                     on_settled, sending, NULL);
    return sending;
}

void sending_free(Sending *sending)
{
    g_signal_handlers_disconnect_by_data(sending->outbox, sending);
    g_hash_table_unref(sending->by_id);
    unread_free(sending->lines);
    g_free(sending);
}

void sending_add(Sending *sending, const char *id, const char *peer, const char *text)
{
    g_hash_table_insert(sending->by_id, g_strdup(id),
                        (void *)unread_add(sending->lines, peer, text, NULL));
    unread_save_now(sending->lines);
}
