#include "client/chat/inbox.h"

#include <glib/gi18n.h>

#include "base/chat-message.h"

#define NS_INVITATION "jabber:x:conference"
#define NS_FORWARD "urn:xmpp:forward:0"

static GDateTime *time_sent(const XmlNode *message)
{
    const char *stamp = xml_get(xml_child(message, "delay", NS_DELAY), "stamp");
    return stamp ? g_date_time_new_from_iso8601(stamp, NULL) : NULL;
}

static Conversation *conversation_of(Chat *chat, const XmlNode *message, const char *from)
{
    Room *room = chat_find_room(chat, from);
    if (room && (xml_is(message, "type", "groupchat") || !jid_resource(from)))
        return chat_find(chat, room_view(room)->address);
    return chat_open(chat, room ? PARLOUR_PEER_OCCUPANT : PARLOUR_PEER_CONTACT, from);
}

static void show_bounce(Chat *chat, const XmlNode *message, const char *from)
{
    g_autofree char *bare = jid_bare(from);
    Conversation *conversation = chat_find(chat, chat_find(chat, from) ? from : bare);
    if (!conversation)
        return;
    g_autofree char *note =
        g_strdup_printf(_("Your message was not delivered: %s"), stanza_error_text(message));
    conversation_add_note(conversation, note);
    conversation_set_last_heard(conversation, NULL);
    chat_call_attention(chat, conversation);
}

static void show_in_room(Chat *chat, Conversation *conversation, const XmlNode *message,
                         const char *nick, const char *text)
{
    if (room_is_repeat(conversation->room, message))
        return;
    g_autoptr(GDateTime) sent = time_sent(message);
    if (nick)
        plugin_hear(chat_plugin(chat), PARLOUR_PEER_ROOM, xml_get(message, "from"), text, message);
    gboolean own = g_strcmp0(nick, room_view(conversation->room)->nick) == 0;
    if (nick)
        conversation_add_message(conversation, nick, own, text, sent);
    else
        conversation_add_note(conversation, text);
    if (!own && !sent)
        chat_call_attention(chat, conversation);
}

static char *text_of(const XmlNode *message)
{
    const char *body = stanza_text(message, "body");
    const char *subject = stanza_text(message, "subject");
    const char *room = xml_get(xml_child(message, "x", NS_INVITATION), "jid");
    if (subject && *subject && !xml_is(message, "type", "groupchat"))
        return g_strjoin("\n", subject, body, NULL);
    if (body && *body)
        return g_strdup(body);
    return room ? g_strdup_printf(_("An invitation to the room %s"), room) : NULL;
}

/* An opponent who writes to our bare address reaches the everyday client, so its chats are shown
 * during a game, and with people whose conversation is open here (XEP-0280). */
static void show_copy(Chat *chat, const XmlNode *carbon)
{
    const XmlNode *message = xml_child(xml_child(carbon, "forwarded", NS_FORWARD), "message", NULL);
    gboolean own = stanza_is(carbon, "sent");
    const char *address = xml_get(message, own ? "to" : "from");
    g_autofree char *text = address ? text_of(message) : NULL;
    g_autofree char *peer = text ? jid_bare(address) : NULL;
    if (!peer || xml_is(message, "type", "error") || xml_child(message, "x", NS_MUC_USER) ||
        chat_find_room(chat, peer) || !(chat_find(chat, peer) || chat_is_playing(chat)))
        return;
    Conversation *conversation = chat_open(chat, PARLOUR_PEER_CONTACT, peer);
    g_autofree char *own_name = jid_local(chat_address(chat));
    conversation_add_message(conversation, own ? own_name : conversation_name(conversation), own,
                             text, NULL);
    if (!own)
        chat_call_attention(chat, conversation);
}

static void on_stanza(Chat *chat, const XmlNode *stanza)
{
    if (stanza_is(stanza, "iq") || plugin_receive(chat_plugin(chat), stanza) ||
        !stanza_is(stanza, "message"))
        return;
    g_autofree char *from = stanza_sender(stanza, chat_address(chat));
    const XmlNode *carbon = xml_child(stanza, NULL, NS_CARBONS);
    if (carbon && g_str_equal(from, chat_address(chat)))
        show_copy(chat, carbon);
    if (stanza_is_bounced_chat(stanza))
        show_bounce(chat, stanza, from);
    g_autofree char *text = text_of(stanza);
    if (!text || xml_is(stanza, "type", "error"))
        return;
    if (!xml_is(stanza, "type", "groupchat"))
        plugin_hear(chat_plugin(chat),
                    chat_find_room(chat, from) ? PARLOUR_PEER_OCCUPANT : PARLOUR_PEER_CONTACT, from,
                    text, stanza);
    Conversation *conversation = conversation_of(chat, stanza, from);
    if (conversation->room) {
        show_in_room(chat, conversation, stanza, jid_resource(from), text);
        return;
    }
    g_autoptr(GDateTime) sent = time_sent(stanza);
    conversation_add_message(conversation, conversation_name(conversation), FALSE, text, sent);
    conversation_set_last_heard(conversation, from);
    if (chat_call_attention(chat, conversation) && !xml_is(stanza, "type", "headline"))
        unread_add(chat_unread(chat), conversation->address, text, sent);
}

void inbox_show_left_unread(Chat *chat)
{
    for (const GList *at = unread_messages(chat_unread(chat)); at; at = at->next) {
        const UnreadMessage *message = at->data;
        Conversation *conversation = chat_open(
            chat, jid_resource(message->from) ? PARLOUR_PEER_OCCUPANT : PARLOUR_PEER_CONTACT,
            message->from);
        conversation_add_message(conversation, conversation_name(conversation), FALSE,
                                 message->text, message->sent);
        chat_call_attention(chat, conversation);
    }
}

static void on_connected(Chat *chat, Session *session)
{
    XmlNode *iq = stanza_new("iq", "set", NULL);
    xml_set(iq, "id", "carbons");
    xml_add(iq, xml_new("enable", NS_CARBONS));
    session_send(session, iq);
}

void inbox_attach(Chat *chat)
{
    g_object_connect(chat_session(chat), "swapped-signal::connected", on_connected, chat,
                     "swapped-signal::stanza", on_stanza, chat, NULL);
}
