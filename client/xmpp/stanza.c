#include "client/xmpp/stanza.h"

#include "base/chat-message.h"

#define CHAT_ID_PREFIX "chat-"

XmlNode *stanza_new(const char *name, const char *type, const char *to)
{
    XmlNode *stanza = xml_new(name, NULL);
    xml_set(stanza, "type", type);
    xml_set(stanza, "to", to);
    return stanza;
}

XmlNode *stanza_new_reply(const XmlNode *iq, const char *type)
{
    XmlNode *reply = stanza_new("iq", type, xml_get(iq, "from"));
    xml_set(reply, "id", xml_get(iq, "id"));
    return reply;
}

XmlNode *stanza_new_ping(const char *to)
{
    XmlNode *iq = stanza_new("iq", "get", to);
    xml_add(iq, xml_new("ping", NS_PING));
    return iq;
}

void stanza_add_chat_id(XmlNode *message)
{
    g_autofree char *unique = g_uuid_string_random();
    const char *given = xml_get(message, "id");
    g_autofree char *id =
        chat_id_is_parlours(given) ? g_strdup(given) : g_strconcat(CHAT_ID_PREFIX, unique, NULL);
    if (!given)
        xml_set(message, "id", id);
    xml_set(xml_add(message, xml_new("origin-id", NS_STABLE_ID)), "id", id);
}

XmlNode *stanza_new_message(const char *type, const char *to, const char *body)
{
    XmlNode *message = stanza_new("message", type, to);
    xml_add_text(message, "body", body);
    stanza_add_chat_id(message);
    return message;
}

gboolean stanza_is(const XmlNode *stanza, const char *name)
{
    return g_str_equal(stanza->name, name);
}

const char *stanza_text(const XmlNode *parent, const char *name)
{
    const XmlNode *child = xml_child(parent, name, parent->space);
    return child ? child->text->str : NULL;
}

gint64 stanza_priority(const XmlNode *presence)
{
    const char *priority = stanza_text(presence, "priority");
    return priority ? g_ascii_strtoll(priority, NULL, 10) : 0;
}

char *stanza_sender(const XmlNode *stanza, const char *own_address)
{
    const char *from = xml_get(stanza, "from");
    return jid_normalise(from ? from : own_address);
}

const char *stanza_chat_id(const XmlNode *message)
{
    const char *id = xml_get(xml_child(message, "origin-id", NS_STABLE_ID), "id");
    gboolean is_chat = id && g_str_has_prefix(id, CHAT_ID_PREFIX) &&
                       g_uuid_string_is_valid(id + sizeof CHAT_ID_PREFIX - 1);
    return is_chat || chat_id_is_parlours(id) ? id : NULL;
}

const char *stanza_archive_id(const XmlNode *message, const char *own_address)
{
    for (guint i = 0; stanza_is(message, "message") && i < message->children->len; i++) {
        const XmlNode *child = message->children->pdata[i];
        if (stanza_is(child, "stanza-id") && g_strcmp0(child->space, NS_STABLE_ID) == 0 &&
            xml_is(child, "by", own_address))
            return xml_get(child, "id");
    }
    return NULL;
}

gboolean stanza_is_bounced_chat(const XmlNode *stanza)
{
    const char *id = xml_get(stanza, "id");
    return xml_is(stanza, "type", "error") && id && g_str_has_prefix(id, CHAT_ID_PREFIX);
}

const char *stanza_error_condition(const XmlNode *stanza)
{
    const XmlNode *error = xml_child(stanza, "error", NULL);
    for (guint i = 0; error && i < error->children->len; i++) {
        const XmlNode *child = error->children->pdata[i];
        if (g_strcmp0(child->space, NS_STANZA_ERRORS) == 0 && !stanza_is(child, "text"))
            return child->name;
    }
    return "";
}

const char *stanza_error_text(const XmlNode *stanza)
{
    const XmlNode *text = xml_child(xml_child(stanza, "error", NULL), "text", NS_STANZA_ERRORS);
    return text && text->text->len > 0 ? text->text->str : stanza_error_condition(stanza);
}
