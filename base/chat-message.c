#include "base/chat-message.h"

#include "base/jid.h"

#define NS_CORRECTION "urn:xmpp:message-correct:0"
#define NS_STABLE_ID "urn:xmpp:sid:0"

/* The server's id is the best, since a client need not make its own unique. */
const char *chat_message_id(const XmlNode *message)
{
    const XmlNode *holder = xml_child(message, "stanza-id", NS_STABLE_ID);
    if (!holder)
        holder = xml_child(message, "origin-id", NS_STABLE_ID);
    return xml_get(holder ? holder : message, "id");
}

gboolean chat_message_is_correction(const XmlNode *message)
{
    return xml_child(message, "replace", NS_CORRECTION) != NULL;
}

gboolean chat_message_is_delayed(const XmlNode *message)
{
    return xml_child(message, "delay", NS_DELAY) != NULL;
}
