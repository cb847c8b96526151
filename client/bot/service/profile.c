#include "client/bot/service/profile.h"

#include "client/bot/service/avatar.h"

#define NS_VCARD "vcard-temp"
#define NS_PUBSUB "http://jabber.org/protocol/pubsub"
#define NS_NICK "http://jabber.org/protocol/nick"
#define NS_AVATAR_DATA "urn:xmpp:avatar:data"
#define NS_AVATAR_METADATA "urn:xmpp:avatar:metadata"
#define USUAL_NAME "Parlour"
#define NAME_KEY "profile-name"

/* A server may have either place for a profile, or neither. */
static void ignore_reply(const XmlNode *reply, void *session)
{
}

/* Takes `payload` over, whose namespace is the node (XEP-0163). */
static void publish(Session *session, const char *id, XmlNode *payload)
{
    XmlNode *iq = stanza_new("iq", "set", NULL);
    XmlNode *node = xml_add(xml_add(iq, xml_new("pubsub", NS_PUBSUB)), xml_new("publish", NULL));
    xml_set(node, "node", payload->space);
    XmlNode *item = xml_add(node, xml_new("item", NULL));
    xml_set(item, "id", id);
    xml_add(item, payload);
    session_ask(session, iq, ignore_reply, session);
}

static XmlNode *new_text(const char *name, const char *space, const char *text)
{
    XmlNode *node = xml_new(name, space);
    g_string_assign(node->text, text);
    return node;
}

static void set_field(XmlNode *card, XmlNode *field)
{
    for (guint i = card->children->len; i-- > 0;) {
        if (stanza_is(card->children->pdata[i], field->name))
            g_ptr_array_remove_index(card->children, i);
    }
    xml_add(card, field);
}

static void add_avatar(Session *session, XmlNode *card)
{
    g_autoptr(GBytes) png = avatar_draw();
    g_autofree char *data = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_autofree char *id = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, png);
    g_autofree char *size = g_strdup_printf("%zu", g_bytes_get_size(png));
    publish(session, id, new_text("data", NS_AVATAR_DATA, data));
    XmlNode *metadata = xml_new("metadata", NS_AVATAR_METADATA);
    XmlNode *info = xml_add(metadata, xml_new("info", NULL));
    xml_set(info, "id", id);
    xml_set(info, "bytes", size);
    xml_set(info, "type", "image/png");
    publish(session, id, metadata);

    XmlNode *photo = xml_new("PHOTO", NULL);
    xml_add_text(photo, "TYPE", "image/png");
    xml_add_text(photo, "BINVAL", data);
    set_field(card, photo);
}

static void on_card(const XmlNode *reply, void *object)
{
    Session *session = object;
    const XmlNode *kept = xml_child(reply, "vCard", NS_VCARD);
    /* After any other error, there may be a profile that must not be overwritten. */
    if (xml_is(reply, "type", "error") &&
        !g_str_equal(stanza_error_condition(reply), "item-not-found"))
        return;
    XmlNode *iq = stanza_new("iq", "set", NULL);
    XmlNode *card = xml_add(iq, kept ? xml_copy(kept) : xml_new("vCard", NS_VCARD));
    const char *asked = g_object_get_data(object, NAME_KEY);
    const char *present = stanza_text(card, "NICKNAME");
    gboolean needs_name = !present || !*present || (asked && !g_str_equal(asked, present));
    gboolean needs_avatar = !xml_child(xml_child(card, "PHOTO", NULL), NULL, NULL);
    if (needs_name) {
        const char *name = asked ? asked : USUAL_NAME;
        publish(session, "current", new_text("nick", NS_NICK, name));
        set_field(card, new_text("FN", NULL, name));
        set_field(card, new_text("NICKNAME", NULL, name));
    }
    if (needs_avatar)
        add_avatar(session, card);
    if (needs_name || needs_avatar)
        session_ask(session, iq, ignore_reply, session);
    else
        xml_free(iq);
}

static void on_connected(Session *session)
{
    XmlNode *iq = stanza_new("iq", "get", NULL);
    xml_add(iq, xml_new("vCard", NS_VCARD));
    session_ask(session, iq, on_card, session);
}

void profile_keep_published(Session *session, const char *name)
{
    g_object_set_data(G_OBJECT(session), NAME_KEY, name && *name ? (void *)name : NULL);
    g_signal_connect(session, "connected", G_CALLBACK(on_connected), NULL);
}
