#include "protocol/stanza.h"

#include <string.h>

#include "base/jid.h"

#define NS_OUT_OF_BAND "jabber:x:oob"
#define ID_ROOM STANZA_ID_PREFIX "g"
#define ID_PRIVATE STANZA_ID_PREFIX "p"
#define ID_DIRECT STANZA_ID_PREFIX "d"
#define TICKET_MARK 't'

static void read_bounce(Stanza *stanza)
{
    const char *id = xml_get(stanza->root, "id");
    if (!id || !g_str_has_prefix(id, STANZA_ID_PREFIX))
        return;
    const XmlNode *error = xml_child(stanza->root, "error", NULL);
    stanza->kind = STANZA_BOUNCE;
    stanza->to_room = g_str_has_prefix(id, ID_ROOM);
    stanza->forbidden =
        xml_child(error, "forbidden", NS_STANZA_ERRORS) ||
        xml_child(error, "not-allowed", NS_STANZA_ERRORS) ||
        (xml_child(error, "policy-violation", NS_STANZA_ERRORS) && !xml_is(error, "type", "wait"));
    stanza->too_fast =
        xml_child(error, "resource-constraint", NS_STANZA_ERRORS) ||
        (xml_child(error, "policy-violation", NS_STANZA_ERRORS) && !stanza->forbidden);
    stanza->unreachable = xml_child(error, "remote-server-not-found", NS_STANZA_ERRORS) ||
                          xml_child(error, "remote-server-timeout", NS_STANZA_ERRORS);
}

static void read_message(Stanza *stanza)
{
    if (xml_is(stanza->root, "type", "error")) {
        read_bounce(stanza);
        return;
    }
    stanza->to_room = xml_is(stanza->root, "type", "groupchat");
    /* A carbon copy has its payload deeper down, where we do not look. */
    stanza->payload = xml_child(stanza->root, NULL, NS_DUEL);
    if (stanza->payload && !(stanza->to_room && xml_child(stanza->root, "delay", NS_DELAY)))
        stanza->kind = STANZA_PAYLOAD;
}

void stanza_read(const char *text, Stanza *stanza)
{
    *stanza = (Stanza){.root = xml_parse(text, -1, NULL)};
    const char *from = xml_get(stanza->root, "from");
    if (!from)
        return;
    stanza->from = jid_normalise(from);
    if (g_str_equal(stanza->root->name, "presence"))
        stanza->kind = STANZA_PRESENCE;
    else if (g_str_equal(stanza->root->name, "message"))
        read_message(stanza);
}

void stanza_clear(Stanza *stanza)
{
    g_clear_pointer(&stanza->root, xml_free);
    g_clear_pointer(&stanza->from, g_free);
}

char *stanza_new_ticket(Route route)
{
    static const char *const starts[] = {
        [ROUTE_DIRECT] = ID_DIRECT, [ROUTE_PRIVATE] = ID_PRIVATE, [ROUTE_ROOM] = ID_ROOM};
    return g_strdup_printf("%s%c%08x%08x", starts[route], TICKET_MARK, g_random_int(),
                           g_random_int());
}

gboolean stanza_id_is_ticket(const char *id)
{
    return id && g_str_has_prefix(id, STANZA_ID_PREFIX) && strlen(id) > strlen(ID_ROOM) &&
           id[strlen(ID_ROOM)] == TICKET_MARK;
}

static XmlNode *new_message(Route route, const char *to)
{
    XmlNode *message = xml_new("message", NULL);
    /* Only a headline is never rerouted, stored, archived or copied to other devices. */
    xml_set(message, "type", route == ROUTE_ROOM ? "groupchat" : "headline");
    xml_set(message, "to", to);
    if (route == ROUTE_DIRECT) {
        xml_set(message, "id", STANZA_ID_PREFIX);
    } else {
        g_autofree char *id =
            g_strdup_printf("%s%08x", route == ROUTE_ROOM ? ID_ROOM : ID_PRIVATE, g_random_int());
        xml_set(message, "id", id);
    }
    if (route == ROUTE_PRIVATE)
        xml_add(message, xml_new("x", NS_MUC_USER));
    return message;
}

char *stanza_wrap(const XmlNode *payload, Route route, const char *to)
{
    g_autoptr(XmlNode) message = new_message(route, to);
    xml_add(message, xml_copy(payload));
    return xml_to_text(message);
}

char *stanza_room_line(const char *room, const char *text)
{
    g_autoptr(XmlNode) message = new_message(ROUTE_ROOM, room);
    g_string_assign(xml_add(message, xml_new("body", NULL))->text, text);
    return xml_to_text(message);
}

/* Clients show it inline only if the body is the address alone, and drop one whose id they know. */
char *stanza_picture(const char *url, Route route, const char *to, const char *id)
{
    g_autoptr(XmlNode) message = xml_new("message", NULL);
    xml_set(message, "type", route == ROUTE_ROOM ? "groupchat" : "chat");
    xml_set(message, "to", to);
    xml_set(message, "id", id);
    g_string_assign(xml_add(message, xml_new("body", NULL))->text, url);
    XmlNode *attachment = xml_add(message, xml_new("x", NS_OUT_OF_BAND));
    g_string_assign(xml_add(attachment, xml_new("url", NULL))->text, url);
    if (route == ROUTE_PRIVATE)
        xml_add(message, xml_new("x", NS_MUC_USER));
    return xml_to_text(message);
}

char *stanza_rejoin(const char *occupant)
{
    g_autoptr(XmlNode) presence = xml_new("presence", NULL);
    xml_set(presence, "to", occupant);
    XmlNode *muc = xml_add(presence, xml_new("x", "http://jabber.org/protocol/muc"));
    xml_set(xml_add(muc, xml_new("history", NULL)), "maxstanzas", "0");
    return xml_to_text(presence);
}

char *stanza_probe(const char *contact)
{
    g_autoptr(XmlNode) presence = xml_new("presence", NULL);
    xml_set(presence, "type", "probe");
    xml_set(presence, "to", contact);
    return xml_to_text(presence);
}
