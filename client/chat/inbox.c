#include "client/chat/inbox.h"

#include <glib/gi18n.h>

#include "client/chat/plugin.h"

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
        return chat_find(chat, room_address(room));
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
    g_clear_pointer(&conversation->last_heard, g_free);
    chat_call_attention(chat, conversation);
}

static void show_in_room(Conversation *conversation, const XmlNode *message, const char *nick,
                         const char *text)
{
    if (room_is_repeat(conversation->room, message))
        return;
    g_autoptr(GDateTime) sent = time_sent(message);
    gboolean own = g_strcmp0(nick, room_nick(conversation->room)) == 0;
    if (nick)
        conversation_add_message(conversation, nick, own, text, sent);
    else
        conversation_add_note(conversation, text);
    if (!own && !sent)
        chat_call_attention(conversation->chat, conversation);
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
    if (stanza_is(stanza, "iq") || plugin_receive(chat, stanza) || !stanza_is(stanza, "message"))
        return;
    g_autofree char *from = stanza_sender(stanza, chat_address(chat));
    if (stanza_is_bounced_chat(stanza))
        show_bounce(chat, stanza, from);
    g_autofree char *text = text_of(stanza);
    if (!text || xml_is(stanza, "type", "error"))
        return;
    Conversation *conversation = conversation_of(chat, stanza, from);
    if (conversation->room) {
        show_in_room(conversation, stanza, jid_resource(from), text);
        return;
    }
    g_autoptr(GDateTime) sent = time_sent(stanza);
    conversation_add_message(conversation, conversation_name(conversation), FALSE, text, sent);
    g_free(conversation->last_heard);
    conversation->last_heard = g_steal_pointer(&from);
    chat_call_attention(chat, conversation);
}

static const char *recipient(const Conversation *conversation)
{
    if (conversation->kind != PARLOUR_PEER_CONTACT)
        return conversation->address;
    const Contact *contact = contacts_find(conversation->chat->roster, conversation->address);
    if (contact)
        return contacts_chat_address(contact, conversation->last_heard);
    return conversation->last_heard ? conversation->last_heard : conversation->address;
}

static const char *obstacle(const Conversation *conversation)
{
    if (!conversation->chat->online)
        return _("Not sent: there is no connection.");
    if (conversation->kind == PARLOUR_PEER_CONTACT)
        return NULL;
    if (!chat_is_present(conversation->chat, PARLOUR_PEER_ROOM, conversation->address))
        return _("Not sent: you are not in the room.");
    if (!chat_is_present(conversation->chat, conversation->kind, conversation->address))
        return _("Not sent: nobody in the room has this nickname now.");
    return NULL;
}

gboolean inbox_send(Conversation *conversation, const char *text)
{
    Chat *chat = conversation->chat;
    const char *why_not = obstacle(conversation);
    if (why_not) {
        conversation_add_note(conversation, why_not);
        return FALSE;
    }
    XmlNode *message = stanza_new_message(conversation->room ? "groupchat" : "chat",
                                          recipient(conversation), text);
    if (conversation->kind == PARLOUR_PEER_OCCUPANT)
        xml_add(message, xml_new("x", NS_MUC_USER));
    session_send(chat->session, message);

    /* A room sends our own words back, which shows that they arrived. */
    if (!conversation->room) {
        Room *room = chat_find_room(chat, conversation->address);
        g_autofree char *own_name = jid_local(chat_address(chat));
        conversation_add_message(conversation, room ? room_nick(room) : own_name, TRUE, text, NULL);
    }
    return TRUE;
}
