#include "client/bot/lounge.h"

#include <glib/gi18n.h>

#include "base/chat-message.h"
#include "client/bot/report.h"
#include "client/xmpp/outbox.h"
#include "protocol/guest/input.h"

#define NS_CAPS "http://jabber.org/protocol/caps"

struct Lounge {
    Session *session;
    Outbox *outbox;
    Room *room;
    Core *core;
    GHashTable *bots; /* the nicks in the room of bots like this one */
};

static const char *caps_of(const XmlNode *presence)
{
    return xml_get(xml_child(presence, "c", NS_CAPS), "ver");
}

static void note_occupant(Lounge *lounge, const XmlNode *presence, const char *nick)
{
    g_autoptr(XmlNode) own = session_new_presence(lounge->session, NULL);
    if (!xml_get(presence, "type") && g_strcmp0(caps_of(presence), caps_of(own)) == 0)
        g_hash_table_add(lounge->bots, g_strdup(nick));
    else
        g_hash_table_remove(lounge->bots, nick);
}

/* Of several bots in a room, only the first by nick opens tables. */
static gboolean is_dealer(const Lounge *lounge)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, lounge->bots);
    for (void *nick; g_hash_table_iter_next(&iter, &nick, NULL);) {
        if (g_strcmp0(nick, room_view(lounge->room)->nick) < 0 &&
            room_role(lounge->room, nick) > ROLE_VISITOR)
            return FALSE;
    }
    return TRUE;
}

static void hear(Lounge *lounge, const XmlNode *message, ChatLine *line)
{
    line->text = stanza_text(message, "body");
    line->id = chat_message_id(message);
    line->waited = chat_message_is_delayed(message);
    line->is_copy = chat_message_is_correction(message) || (line->nick && line->waited);
    if (line->text && (!line->nick || is_dealer(lounge) ||
                       !guest_asks_to_play(guest_input_read(line->text).meaning)))
        core_hear(lounge->core, session_account(lounge->session)->address, line);
}

static void on_stanza(Lounge *lounge, const XmlNode *stanza)
{
    const char *account = session_account(lounge->session)->address;
    g_autofree char *from = stanza_sender(stanza, account);
    g_autofree char *bare = jid_bare(from);
    const RoomView *room = lounge->room ? room_view(lounge->room) : NULL;
    const char *nick = room && g_str_equal(bare, room->address) ? jid_resource(from) : NULL;
    gboolean is_private = xml_is(stanza, "type", "chat");
    if (nick && stanza_is(stanza, "presence"))
        note_occupant(lounge, stanza, nick);
    if (!stanza_is(stanza, "message") || (nick && g_strcmp0(nick, room->nick) == 0))
        return;
    if (nick && xml_is(stanza, "type", "groupchat"))
        hear(lounge, stanza, &(ChatLine){.kind = PEER_ROOM, .peer = bare, .nick = nick});
    else if (nick && is_private)
        hear(lounge, stanza, &(ChatLine){.kind = PEER_OCCUPANT, .peer = from});
    else if (is_private && !g_str_equal(bare, account) && !xml_child(stanza, "x", NS_MUC_USER))
        hear(lounge, stanza, &(ChatLine){.kind = PEER_CONTACT, .peer = bare});
}

static gboolean on_line(Lounge *lounge, const XmlNode *message)
{
    g_autofree char *to = jid_bare(xml_get(message, "to"));
    gboolean in_room = lounge->room && g_str_equal(to, room_view(lounge->room)->address);
    outbox_send(lounge->outbox, in_room ? lounge->room : NULL, message);
    return TRUE;
}

static void on_not_sent(Outbox *outbox, const char *id, const char *peer)
{
    report(_("A message to %s may not have arrived."), peer);
}

Lounge *lounge_new(Session *session, Room *room, Core *core)
{
    Lounge *lounge = g_new(Lounge, 1);
    *lounge = (Lounge){.session = session, .room = room, .core = core};
    lounge->bots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    lounge->outbox = outbox_new(session);
    g_object_connect(lounge->outbox, "signal::given-up", on_not_sent, NULL, "signal::bounced",
                     on_not_sent, NULL, NULL);
    core_set_takes_guests(core, TRUE);
    g_object_connect(session, "swapped-signal::stanza", on_stanza, lounge, "swapped-signal::line",
                     on_line, lounge, NULL);
    return lounge;
}

void lounge_free(Lounge *lounge)
{
    g_signal_handlers_disconnect_by_data(lounge->session, lounge);
    outbox_finish(lounge->outbox);
    g_object_unref(lounge->outbox);
    g_hash_table_unref(lounge->bots);
    g_free(lounge);
}

void lounge_say(const Lounge *lounge, PeerKind kind, const char *peer, const char *text)
{
    outbox_say(lounge->outbox, kind == PEER_CONTACT ? NULL : lounge->room, peer, text);
}
