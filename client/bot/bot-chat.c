#include "client/bot/bot-chat.h"

#include <glib/gi18n.h>

#include "base/chat-message.h"
#include "client/bot/report.h"
#include "client/xmpp/outbox.h"
#include "plugin/core/seats/chat/input.h"

struct BotChat {
    Session *session;
    Outbox *outbox;
    const BotRooms *rooms;
    Core *core;
};

static void hear(BotChat *chat, const XmlNode *message, ChatLine *line)
{
    line->text = stanza_text(message, "body");
    line->id = chat_message_id(message);
    line->waited = chat_message_is_delayed(message);
    line->is_copy = chat_message_is_correction(message) || (line->nick && line->waited);
    if (line->text && (!line->nick || bot_rooms_is_dealer(chat->rooms, line->peer) ||
                       guest_input_read(line->text).meaning != GUEST_PLAY))
        core_hear(chat->core, session_account(chat->session)->address, line);
}

static void on_stanza(BotChat *chat, const XmlNode *stanza)
{
    const char *account = session_account(chat->session)->address;
    g_autofree char *from = stanza_sender(stanza, account);
    g_autofree char *bare = jid_bare(from);
    Room *room = bot_rooms_find(chat->rooms, bare);
    const char *nick = room ? jid_resource(from) : NULL;
    gboolean is_private = xml_is(stanza, "type", "chat");
    if (!stanza_is(stanza, "message") || (nick && g_strcmp0(nick, room_view(room)->nick) == 0))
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
    outbox_send(chat->outbox, bot_rooms_find(chat->rooms, xml_get(message, "to")), message);
    return TRUE;
}

static void on_not_sent(Outbox *outbox, const char *id, const char *peer)
{
    report(_("A message to %s may not have arrived."), peer);
}

BotChat *bot_chat_new(Session *session, const BotRooms *rooms, Core *core)
{
    BotChat *chat = g_new(BotChat, 1);
    *chat = (BotChat){.session = session, .rooms = rooms, .core = core};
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
    g_free(chat);
}

void bot_chat_say(const BotChat *chat, PeerKind kind, const char *peer, const char *text)
{
    outbox_say(chat->outbox, kind == PEER_CONTACT ? NULL : bot_rooms_find(chat->rooms, peer), peer,
               text);
}
