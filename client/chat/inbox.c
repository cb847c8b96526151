#include "client/chat/inbox.h"

#include <glib/gi18n.h>

#define NS_INVITATION "jabber:x:conference"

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

void inbox_receive(Chat *chat, const XmlNode *stanza)
{
    if (stanza_is(stanza, "iq") || plugin_receive(chat_plugin(chat), stanza) ||
        !stanza_is(stanza, "message"))
        return;
    g_autofree char *from = stanza_sender(stanza, chat_address(chat));
    if (stanza_is_bounced_chat(stanza))
        show_bounce(chat, stanza, from);
    g_autofree char *text = text_of(stanza);
    if (!text || xml_is(stanza, "type", "error"))
        return;
    Conversation *conversation = conversation_of(chat, stanza, from);
    if (conversation->room) {
        show_in_room(chat, conversation, stanza, jid_resource(from), text);
        return;
    }
    g_autoptr(GDateTime) sent = time_sent(stanza);
    conversation_add_message(conversation, conversation_name(conversation), FALSE, text, sent);
    conversation_set_last_heard(conversation, from);
    chat_call_attention(chat, conversation);
}
