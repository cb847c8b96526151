#include "plugin/hosts/profanity/outgoing.h"

#include <string.h>

#include "base/jid.h"

char *outgoing_with_id(XmlNode *message, const char *id)
{
    XmlNode *origin = (XmlNode *)xml_child(message, "origin-id", NULL);
    xml_set(message, "id", id);
    /* By this one Profanity knows its own line when a room sends it back. */
    if (origin && !xml_is(message, "type", "groupchat"))
        xml_set(origin, "id", id);
    g_autofree char *text = xml_to_text(message);
    return strdup(text);
}

char *outgoing_whisper(const char *occupant, const char *text, const char *id)
{
    g_autoptr(XmlNode) message = xml_new("message", NULL);
    xml_set(message, "to", occupant);
    xml_set(message, "type", "chat");
    xml_set(message, "id", id);
    g_string_assign(xml_add(message, xml_new("body", NULL))->text, text);
    xml_add(message, xml_new("x", NS_MUC_USER));
    return xml_to_text(message);
}

/* Profanity's stream knows no proxy, but its uploads obey these. A wrapper such as torsocks holds
 * for the game process too, which inherits it. */
bool outgoing_connects_directly(const char *account, void *data)
{
    static const char *const names[] = {"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *proxy = g_getenv(names[i]);
        if (proxy && *proxy)
            return false;
    }
    return true;
}
