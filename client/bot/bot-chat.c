#include "client/bot/bot-chat.h"

#include <glib/gi18n.h>

#include "base/chat-message.h"
#include "client/bot/report.h"
#include "client/xmpp/outbox.h"
#include "plugin/core/seats/chat/input.h"

#define NS_CAPS "http://jabber.org/protocol/caps"

struct BotChat {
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

static void note_occupant(BotChat *chat, const XmlNode *presence, const char *nick)
{
    g_autoptr(XmlNode) own = session_new_presence(chat->session, NULL);
    if (!xml_get(presence, "type") && g_strcmp0(caps_of(presence), caps_of(own)) == 0)
        g_hash_table_add(chat->bots, g_strdup(nick));
    else
        g_hash_table_remove(chat->bots, nick);
}

/* Of several bots in a room, only the first by nick opens tables. */
static gboolean is_dealer(const BotChat *chat)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, chat->bots);
    for (void *nick; g_hash_table_iter_next(&iter, &nick, NULL);) {
        if (g_strcmp0(nick, room_view(chat->room)->nick) < 0 &&
            room_role(chat->room, nick) > ROLE_VISITOR)
            return FALSE;
    }
    return TRUE;
}

static void hear(BotChat *chat, const XmlNode *message, ChatLine *line)
{
    line->text = stanza_text(message, "body");
    line->id = chat_message_id(message);
    line->waited = chat_message_is_delayed(message);
    line->is_copy = chat_message_is_correction(message) || (line->nick && line->waited);
    if (line->text &&
        (!line->nick || is_dealer(chat) || guest_input_read(line->text).meaning != GUEST_PLAY))
        core_hear(chat->core, session_account(chat->session)->address, line);
}

static void on_stanza(BotChat *chat, const XmlNode *stanza)
{
    const char *account = session_account(chat->session)->address;
    g_autofree char *from = stanza_sender(stanza, account);
    g_autofree char *bare = jid_bare(from);
    const RoomView *room = chat->room ? room_view(chat->room) : NULL;
    const char *nick = room && g_str_equal(bare, room->address) ? jid_resource(from) : NULL;
    gboolean is_private = xml_is(stanza, "type", "chat");
    if (nick && stanza_is(stanza, "presence"))
        note_occupant(chat, stanza, nick);
    if (!stanza_is(stanza, "message") || (nick && g_strcmp0(nick, room->nick) == 0))
        return;
    if (nick && xml_is(stanza, "type", "groupchat"))
        hear(chat, stanza, &(ChatLine){.kind = PEER_ROOM, .peer = bare, .nick = nick});
    else if (nick && is_private)
        hear(chat, stanza, &(ChatLine){.kind = PEER_OCCUPANT, .peer = from});
    else if (is_private && !g_str_equal(bare, account) && !xml_child(stanza, "x", NS_MUC_USER))
        hear(chat, stanza, &(ChatLine){.kind = PEER_CONTACT, .peer = bare});
}

static gboolean on_line(BotChat *chat, const XmlNode *message)
{
    g_autofree char *to = jid_bare(xml_get(message, "to"));
    gboolean in_room = chat->room && g_str_equal(to, room_view(chat->room)->address);
    outbox_send(chat->outbox, in_room ? chat->room : NULL, message);
    return TRUE;
}

static void on_not_sent(Outbox *outbox, const char *id, const char *peer)
{
    report(_("A message to %s may not have arrived."), peer);
}

BotChat *bot_chat_new(Session *session, Room *room, Core *core)
{
    BotChat *chat = g_new(BotChat, 1);
    *chat = (BotChat){.session = session, .room = room, .core = core};
    chat->bots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    chat->outbox = outbox_new(session);
    g_object_connect(chat->outbox, "signal::given-up", on_not_sent, NULL, "signal::bounced",
                     on_not_sent, NULL, NULL);
    core_set_takes_guests(core, TRUE);
    g_object_connect(session, "swapped-signal::stanza", on_stanza, chat, "swapped-signal::line",
                     on_line, chat, NULL);
    return chat;
}

void bot_chat_free(BotChat *chat)
{
    g_signal_handlers_disconnect_by_data(chat->session, chat);
    outbox_finish(chat->outbox);
    g_object_unref(chat->outbox);
    g_hash_table_unref(chat->bots);
    g_free(chat);
}

void bot_chat_say(const BotChat *chat, PeerKind kind, const char *peer, const char *text)
{
    outbox_say(chat->outbox, kind == PEER_CONTACT ? NULL : chat->room, peer, text);
}
