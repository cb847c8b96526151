#include "client/xmpp/disco.h"

#include "client/xmpp/stanza.h"

#define NS_CAPS "http://jabber.org/protocol/caps"
#define CAPS_NODE "urn:parlour:client"
#define SHA1_BYTES 20

/* In byte order, as the hash needs them. */
static const char *const features[] = {NS_CAPS, NS_DISCO_INFO, NS_MUC, NS_DUEL, NS_PING};

static gboolean has_feature(const Identity *identity, const char *feature)
{
    return identity->plays || !g_str_equal(feature, NS_DUEL);
}

static char *hash(const Identity *identity)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "client/%s//%s<", identity->type, identity->name);
    for (gsize i = 0; i < G_N_ELEMENTS(features); i++) {
        if (has_feature(identity, features[i]))
            g_string_append_printf(text, "%s<", features[i]);
    }
    guint8 digest[SHA1_BYTES];
    gsize size = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(checksum, (const guchar *)text->str, (gssize)text->len);
    g_checksum_get_digest(checksum, digest, &size);
    return g_base64_encode(digest, size);
}

XmlNode *disco_new_caps(const Identity *identity)
{
    g_autofree char *version = hash(identity);
    XmlNode *caps = xml_new("c", NS_CAPS);
    xml_set(caps, "hash", "sha-1");
    xml_set(caps, "node", CAPS_NODE);
    xml_set(caps, "ver", version);
    return caps;
}

XmlNode *disco_new_info(const Identity *identity, const char *node)
{
    g_autofree char *version = hash(identity);
    g_autofree char *own_node = g_strconcat(CAPS_NODE "#", version, NULL);
    if (node && !g_str_equal(node, own_node))
        return NULL;
    XmlNode *query = xml_new("query", NS_DISCO_INFO);
    xml_set(query, "node", node);
    XmlNode *self = xml_add(query, xml_new("identity", NULL));
    xml_set(self, "category", "client");
    xml_set(self, "type", identity->type);
    xml_set(self, "name", identity->name);
    for (gsize i = 0; i < G_N_ELEMENTS(features); i++) {
        if (has_feature(identity, features[i]))
            xml_set(xml_add(query, xml_new("feature", NULL)), "var", features[i]);
    }
    return query;
}

gboolean disco_is_own_kind(const XmlNode *presence)
{
    return xml_is(xml_child(presence, "c", NS_CAPS), "node", CAPS_NODE);
}
