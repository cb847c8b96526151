#include "plugin/hosts/profanity/subscriptions.h"

#include <string.h>

#include "base/jid.h"
#include "base/xml.h"

/* Only our own server may speak of the roster. */
static gboolean is_from_server(const char *from, const char *to)
{
    g_autofree char *account = to ? jid_bare(to) : NULL;
    g_autofree char *sender = from ? jid_normalise(from) : NULL;
    return !from || g_strcmp0(sender, account) == 0;
}

void subscriptions_update(GHashTable *addresses, const char *stanza)
{
    g_autoptr(XmlNode) iq = strstr(stanza, NS_ROSTER) ? xml_parse_large(stanza) : NULL;
    const XmlNode *roster = xml_child(iq, "query", NS_ROSTER);
    if (!roster || !is_from_server(xml_get(iq, "from"), xml_get(iq, "to")))
        return;
    for (guint i = 0; i < roster->children->len; i++) {
        const XmlNode *item = roster->children->pdata[i];
        g_autofree char *contact = xml_get(item, "jid") ? jid_bare(xml_get(item, "jid")) : NULL;
        if (contact && (xml_is(item, "subscription", "to") || xml_is(item, "subscription", "both")))
            g_hash_table_add(addresses, g_steal_pointer(&contact));
        else if (contact)
            g_hash_table_remove(addresses, contact);
    }
}
