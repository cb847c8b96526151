#include "plugin/bridge/presence.h"

#include "base/jid.h"

#define STATUS_SELF "110"
#define STATUS_NEW_NICK "303"

/* A contact with its devices, or a room with its occupants. */
typedef struct {
    char *resource;
    const char *role; /* static; NULL for a device */
} Member;

typedef struct {
    GArray *members;
    gboolean is_room;
    char *own_nick;
} Peer;

struct Presence {
    GHashTable *peers; /* by bare address */
    guint entries;
};

static void member_clear(void *data)
{
    g_free(((Member *)data)->resource);
}

static void peer_free(void *data)
{
    Peer *peer = data;
    g_array_unref(peer->members);
    g_free(peer->own_nick);
    g_free(peer);
}

Presence *presence_new(void)
{
    Presence *presence = g_new0(Presence, 1);
    presence->peers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, peer_free);
    return presence;
}

void presence_free(Presence *presence)
{
    g_hash_table_unref(presence->peers);
    g_free(presence);
}

static void add_status(XmlNode *muc, const char *code)
{
    xml_set(xml_add(muc, xml_new("status", NS_MUC_USER)), "code", code);
}

static void compact_muc(const XmlNode *muc, XmlNode *compact)
{
    XmlNode *copy = xml_add(compact, xml_new("x", NS_MUC_USER));
    XmlNode *item = xml_add(copy, xml_new("item", NS_MUC_USER));
    xml_set(item, "role", xml_get(xml_child(muc, "item", NULL), "role"));
    xml_set(item, "nick", xml_get(xml_child(muc, "item", NULL), "nick"));
    for (guint i = 0; i < muc->children->len; i++) {
        const XmlNode *child = muc->children->pdata[i];
        if (g_str_equal(child->name, "status"))
            add_status(copy, xml_get(child, "code"));
    }
}

XmlNode *presence_compact(const XmlNode *stanza)
{
    const char *from = xml_get(stanza, "from");
    const char *type = xml_get(stanza, "type");
    if (!from || (type && !g_str_equal(type, "unavailable") && !g_str_equal(type, "error")))
        return NULL;
    XmlNode *compact = xml_new("presence", NULL);
    xml_set(compact, "from", from);
    xml_set(compact, "type", type);
    const XmlNode *muc = xml_child(stanza, "x", NS_MUC_USER);
    if (muc)
        compact_muc(muc, compact);
    return compact;
}

static XmlNode *presence_from(const char *bare, const char *resource)
{
    g_autofree char *from = g_strjoin("/", bare, resource, NULL);
    XmlNode *stanza = xml_new("presence", NULL);
    xml_set(stanza, "from", from);
    return stanza;
}

XmlNode *presence_of_occupant(const char *room, const char *nick, const char *role, gboolean self)
{
    XmlNode *stanza = presence_from(room, nick);
    XmlNode *muc = xml_add(stanza, xml_new("x", NS_MUC_USER));
    xml_set(xml_add(muc, xml_new("item", NS_MUC_USER)), "role", role);
    if (self)
        add_status(muc, STATUS_SELF);
    return stanza;
}

static gboolean has_status(const XmlNode *muc, const char *code)
{
    for (guint i = 0; muc && i < muc->children->len; i++) {
        if (xml_is(muc->children->pdata[i], "code", code))
            return TRUE;
    }
    return FALSE;
}

static const char *role_in(const XmlNode *muc)
{
    const XmlNode *item = xml_child(muc, "item", NULL);
    if (xml_is(item, "role", "visitor"))
        return "visitor";
    return xml_is(item, "role", "moderator") ? "moderator" : "participant";
}

static Peer *find_peer(const Presence *presence, const char *address)
{
    g_autofree char *bare = jid_bare(address);
    return g_hash_table_lookup(presence->peers, bare);
}

static Member *find_member(const Peer *peer, const char *resource)
{
    for (guint i = 0; peer && i < peer->members->len; i++) {
        Member *member = &g_array_index(peer->members, Member, i);
        if (g_strcmp0(member->resource, resource) == 0)
            return member;
    }
    return NULL;
}

static Peer *add_peer(Presence *presence, const char *address)
{
    Peer *peer = g_new0(Peer, 1);
    peer->members = g_array_new(FALSE, FALSE, sizeof(Member));
    g_array_set_clear_func(peer->members, member_clear);
    g_hash_table_insert(presence->peers, jid_bare(address), peer);
    return peer;
}

static void remove_peer(Presence *presence, const Peer *peer, const char *address)
{
    g_autofree char *bare = jid_bare(address);
    presence->entries -= peer->members->len;
    g_hash_table_remove(presence->peers, bare);
}

static void note_departure(Presence *presence, const char *from, const XmlNode *muc)
{
    Peer *peer = find_peer(presence, from);
    if (!peer)
        return;
    const char *resource = jid_resource(from);
    Member *member = find_member(peer, resource);
    gboolean self = peer->own_nick && g_strcmp0(peer->own_nick, resource) == 0;
    const char *new_nick = xml_get(xml_child(muc, "item", NULL), "nick");
    gboolean renamed = new_nick && has_status(muc, STATUS_NEW_NICK);
    if (renamed && self) {
        g_free(peer->own_nick);
        peer->own_nick = g_strdup(new_nick);
    }
    if (renamed && member && !find_member(peer, new_nick)) {
        g_free(member->resource);
        member->resource = g_strdup(new_nick);
    } else if (member) {
        g_array_remove_index(peer->members, (guint)(member - (Member *)peer->members->data));
        presence->entries--;
    }
    if (!resource || (self && !renamed) || peer->members->len == 0)
        remove_peer(presence, peer, from);
}

static Arrival note_occupant(Peer *room, Member *member, gboolean is_new, const XmlNode *muc)
{
    gboolean joined = room->own_nick != NULL;
    room->is_room = TRUE;
    member->role = role_in(muc);
    if (!has_status(muc, STATUS_SELF))
        return joined && is_new ? ARRIVAL_OCCUPANT : ARRIVAL_NONE;
    g_free(room->own_nick);
    room->own_nick = g_strdup(member->resource);
    return joined ? ARRIVAL_NONE : ARRIVAL_SELF;
}

static Arrival note_available(Presence *presence, const char *from, const XmlNode *muc)
{
    const char *resource = jid_resource(from);
    Peer *peer = find_peer(presence, from);
    Member *member = find_member(peer, resource);
    gboolean new_peer = !peer;
    gboolean new_member = !member;
    /* A bare address is no device; a room announces its picture from there. */
    if (!resource || (new_member && presence->entries >= PRESENCE_MAX_ENTRIES))
        return ARRIVAL_NONE;
    if (new_peer)
        peer = add_peer(presence, from);
    if (new_member) {
        Member added = {.resource = g_strdup(resource)};
        g_array_append_val(peer->members, added);
        member = &g_array_index(peer->members, Member, peer->members->len - 1);
        presence->entries++;
    }
    if (muc || peer->is_room)
        return note_occupant(peer, member, new_member, muc);
    return new_peer ? ARRIVAL_CONTACT : ARRIVAL_NONE;
}

Arrival presence_update(Presence *presence, const XmlNode *compact)
{
    const char *from = xml_get(compact, "from");
    const XmlNode *muc = xml_child(compact, "x", NS_MUC_USER);
    if (!xml_get(compact, "type"))
        return note_available(presence, from, muc);
    /* From a room, an error only refuses something, such as a nick that is somebody else's. */
    const Peer *peer = find_peer(presence, from);
    if (xml_is(compact, "type", "unavailable") || (peer && !peer->is_room))
        note_departure(presence, from, muc);
    return ARRIVAL_NONE;
}

Arrival presence_assume_online(Presence *presence, const char *address)
{
    if (find_peer(presence, address))
        return ARRIVAL_NONE;
    add_peer(presence, address);
    return ARRIVAL_CONTACT;
}

const char *presence_own_nick(const Presence *presence, const char *room)
{
    const Peer *peer = find_peer(presence, room);
    return peer ? peer->own_nick : NULL;
}

gboolean presence_has_occupant(const Presence *presence, const char *occupant)
{
    return find_member(find_peer(presence, occupant), jid_resource(occupant)) != NULL;
}

/* Our own presence comes last, as it does from a room. */
static void replay_peer(void *key, void *value, void *stanzas)
{
    const Peer *peer = value;
    char *own = NULL;
    for (guint i = 0; i < peer->members->len; i++) {
        const Member *member = &g_array_index(peer->members, Member, i);
        gboolean self = g_strcmp0(member->resource, peer->own_nick) == 0;
        g_autoptr(XmlNode) stanza =
            member->role ? presence_of_occupant(key, member->resource, member->role, self)
                         : presence_from(key, member->resource);
        if (self && !own)
            own = xml_to_text(stanza);
        else
            g_ptr_array_add(stanzas, xml_to_text(stanza));
    }
    if (own)
        g_ptr_array_add(stanzas, own);
}

GPtrArray *presence_replay(const Presence *presence)
{
    GPtrArray *stanzas = g_ptr_array_new_with_free_func(g_free);
    g_hash_table_foreach(presence->peers, replay_peer, stanzas);
    return stanzas;
}

static void list_peer(void *key, void *value, void *addresses)
{
    const Peer *peer = value;
    if (!peer->is_room || peer->own_nick)
        g_ptr_array_add(addresses, g_strdup(key));
}

GPtrArray *presence_list_peers(const Presence *presence)
{
    GPtrArray *addresses = g_ptr_array_new_with_free_func(g_free);
    g_hash_table_foreach(presence->peers, list_peer, addresses);
    return addresses;
}
