#include "base/presence.h"

#include <string.h>

#include "base/jid.h"

#define STATUS_SELF "110"
#define STATUS_NEW_NICK "303"
#define NS_OCCUPANT_ID "urn:xmpp:occupant-id:0"

/* A device or an occupant. */
typedef struct {
    GList link; /* in Peer.order */
    char *resource;
    const char *role;       /* static; NULL for a device */
    gboolean is_affiliated; /* as Membership.is_member */
    char *real_address;
    char *occupant_id; /* XEP-0421 */
    char *stay;        /* random, and kept until they or we leave */
    char *site;        /* of a bot that lends seats */
} Member;

/* A contact or a room. */
typedef struct {
    char *address;
    GHashTable *members; /* by resource */
    GQueue order;
    gboolean is_room;
    gboolean has_overflowed;
    Membership own; /* has no nick until we have joined */
} Peer;

struct Presence {
    GHashTable *peers; /* by bare address */
    guint entries;
    guint lenders;
};

static void member_free(void *data)
{
    Member *member = data;
    g_free(member->resource);
    g_free(member->real_address);
    g_free(member->occupant_id);
    g_free(member->stay);
    g_free(member->site);
    g_free(member);
}

static void peer_free(void *data)
{
    Peer *peer = data;
    g_hash_table_unref(peer->members);
    g_free(peer->own.nick);
    g_free(peer->address);
    g_free(peer);
}

Presence *presence_new(void)
{
    Presence *presence = g_new0(Presence, 1);
    presence->peers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, peer_free);
    return presence;
}

void presence_free(Presence *presence)
{
    g_hash_table_unref(presence->peers);
    g_free(presence);
}

void presence_clear(Presence *presence)
{
    g_hash_table_remove_all(presence->peers);
    presence->entries = presence->lenders = 0;
}

static Peer *find_peer(const Presence *presence, const char *address)
{
    g_autofree char *bare = address ? jid_bare(address) : NULL;
    return bare ? g_hash_table_lookup(presence->peers, bare) : NULL;
}

static Member *find_member(const Peer *peer, const char *resource)
{
    return peer && resource ? g_hash_table_lookup(peer->members, resource) : NULL;
}

static Peer *add_peer(Presence *presence, const char *address)
{
    Peer *peer = g_new0(Peer, 1);
    peer->address = jid_bare(address);
    peer->members = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, member_free);
    g_hash_table_insert(presence->peers, peer->address, peer);
    return peer;
}

static Member *add_member(Presence *presence, Peer *peer, const char *resource)
{
    Member *member = g_new0(Member, 1);
    member->link.data = member;
    member->resource = g_strdup(resource);
    g_hash_table_insert(peer->members, member->resource, member);
    g_queue_push_tail_link(&peer->order, &member->link);
    presence->entries++;
    return member;
}

static void remove_member(Presence *presence, Peer *peer, Member *member)
{
    presence->entries--;
    presence->lenders -= member->site != NULL;
    g_queue_unlink(&peer->order, &member->link);
    g_hash_table_remove(peer->members, member->resource);
}

static void remove_peer(Presence *presence, Peer *peer)
{
    while (peer->order.head)
        remove_member(presence, peer, peer->order.head->data);
    g_hash_table_remove(presence->peers, peer->address);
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

static gboolean names_member(const XmlNode *muc)
{
    static const char *const affiliations[] = {"member", "admin", "owner", NULL};
    const char *affiliation = xml_get(xml_child(muc, "item", NULL), "affiliation");
    return affiliation && g_strv_contains(affiliations, affiliation);
}

static void set_own_nick(Peer *room, const char *nick)
{
    g_free(room->own.nick);
    room->own.nick = g_strdup(nick);
}

static PresenceNews note_departure(Presence *presence, const char *from, const XmlNode *muc)
{
    Peer *peer = find_peer(presence, from);
    const char *resource = jid_resource(from);
    PresenceNews news = {.change = PRESENCE_LEFT};
    if (resource && has_status(muc, STATUS_NEW_NICK))
        news.new_nick = xml_get(xml_child(muc, "item", NULL), "nick");
    if (!peer)
        return news;
    news.is_self = peer->own.nick && (!resource || g_str_equal(peer->own.nick, resource));
    if (news.new_nick && news.is_self)
        set_own_nick(peer, news.new_nick);
    Member *member = find_member(peer, resource);
    if (member && news.new_nick && !find_member(peer, news.new_nick)) {
        Member *renamed = add_member(presence, peer, news.new_nick);
        renamed->role = member->role;
        renamed->is_affiliated = member->is_affiliated;
        renamed->real_address = g_steal_pointer(&member->real_address);
        renamed->occupant_id = g_steal_pointer(&member->occupant_id);
        renamed->stay = g_steal_pointer(&member->stay);
    }
    if (member)
        remove_member(presence, peer, member);
    if (!resource || (news.is_self && !news.new_nick) || peer->order.length == 0)
        remove_peer(presence, peer);
    return news;
}

static PresenceChange note_own_place(Peer *room, const Member *member)
{
    Membership *own = &room->own;
    gboolean is_visitor = g_strcmp0(member->role, "visitor") == 0;
    PresenceChange change = own->nick ? PRESENCE_CHANGED : PRESENCE_JOINED;
    if (g_strcmp0(own->nick, member->resource) == 0 && own->is_visitor == is_visitor &&
        !own->forbids_speech)
        change = PRESENCE_SAME;
    set_own_nick(room, member->resource);
    own->is_visitor = is_visitor;
    own->is_member = member->is_affiliated;
    own->forbids_speech = FALSE;
    return change;
}

static gboolean admit(const Presence *presence, Peer *peer, gboolean self)
{
    guint others = peer ? peer->order.length - (find_member(peer, peer->own.nick) != NULL) : 0;
    gboolean has_room =
        presence->entries < PRESENCE_MAX_ENTRIES && (self || others < PRESENCE_MAX_OCCUPANTS);
    if (peer && !has_room)
        peer->has_overflowed = TRUE;
    return has_room;
}

static const char *occupant_id_in(const XmlNode *stanza)
{
    return xml_get(xml_child(stanza, "occupant-id", NS_OCCUPANT_ID), "id");
}

static char *new_stay(void)
{
    return g_uuid_string_random();
}

static void note_identity(Member *member, const XmlNode *stanza, const XmlNode *item)
{
    const char *real = xml_get(item, "jid");
    g_free(member->real_address);
    member->real_address = real ? jid_bare(real) : NULL;
    g_free(member->occupant_id);
    member->occupant_id = g_strdup(occupant_id_in(stanza));
    if (!member->stay)
        member->stay = xml_get(item, "stay") ? g_strdup(xml_get(item, "stay")) : new_stay();
}

static const char *site_in(const XmlNode *stanza)
{
    const char *site = xml_get(xml_child(stanza, "lender", NS_DUEL), "site");
    return site && strlen(site) <= PRESENCE_MAX_SITE ? site : NULL;
}

static void note_site(Presence *presence, Member *member, const char *site)
{
    presence->lenders -= member->site != NULL;
    g_free(member->site);
    member->site = g_strdup(site);
    presence->lenders += member->site != NULL;
}

static PresenceNews note_available(Presence *presence, const XmlNode *stanza, const char *from,
                                   const XmlNode *muc)
{
    const char *resource = jid_resource(from);
    Peer *peer = find_peer(presence, from);
    Member *member = find_member(peer, resource);
    /* A bare address is no device; a room announces its picture from there. */
    if (!resource || (!member && !admit(presence, peer, has_status(muc, STATUS_SELF))))
        return (PresenceNews){0};
    PresenceNews news = {.change = member ? PRESENCE_SAME : PRESENCE_CHANGED};
    if (!member && !muc && !(peer && peer->is_room))
        news.change = PRESENCE_CONTACT_CAME;
    else if (peer && peer->own.nick && !member)
        news.change = PRESENCE_OCCUPANT_CAME;
    peer = peer ? peer : add_peer(presence, from);
    member = member ? member : add_member(presence, peer, resource);
    peer->is_room |= muc != NULL;
    member->role = peer->is_room ? role_in(muc) : NULL;
    member->is_affiliated = names_member(muc);
    if (peer->is_room)
        note_identity(member, stanza, xml_child(muc, "item", NULL));
    note_site(presence, member, site_in(stanza));
    news.is_self = has_status(muc, STATUS_SELF);
    if (news.is_self)
        news.change = note_own_place(peer, member);
    return news;
}

PresenceNews presence_update(Presence *presence, const XmlNode *stanza)
{
    const char *from = xml_get(stanza, "from");
    const XmlNode *muc = xml_child(stanza, "x", NS_MUC_USER);
    if (from && !xml_get(stanza, "type"))
        return note_available(presence, stanza, from, muc);
    const Peer *peer = xml_is(stanza, "type", "error") ? find_peer(presence, from) : NULL;
    if (from && (xml_is(stanza, "type", "unavailable") || (peer && !peer->is_room)))
        return note_departure(presence, from, muc);
    return (PresenceNews){0};
}

PresenceChange presence_assume_online(Presence *presence, const char *address)
{
    if (find_peer(presence, address))
        return PRESENCE_SAME;
    add_peer(presence, address);
    return PRESENCE_CONTACT_CAME;
}

gboolean presence_has(const Presence *presence, const char *address)
{
    return address && find_member(find_peer(presence, address), jid_resource(address));
}

gboolean presence_is_visitor(const Presence *presence, const char *address)
{
    const Peer *room = find_peer(presence, address);
    const Member *member = room ? find_member(room, jid_resource(address)) : NULL;
    return member && g_strcmp0(member->role, "visitor") == 0;
}

gboolean presence_is_member(const Presence *presence, const char *occupant)
{
    const Peer *room = find_peer(presence, occupant);
    const Member *member = room ? find_member(room, jid_resource(occupant)) : NULL;
    return member && member->is_affiliated;
}

const char *presence_real_address(const Presence *presence, const char *occupant)
{
    const Peer *room = find_peer(presence, occupant);
    const Member *member = room ? find_member(room, jid_resource(occupant)) : NULL;
    return member ? member->real_address : NULL;
}

char *presence_occupant_key(const Presence *presence, const char *occupant)
{
    const Peer *room = find_peer(presence, occupant);
    const Member *member = room ? find_member(room, jid_resource(occupant)) : NULL;
    if (!member || !member->occupant_id)
        return NULL;
    g_autofree char *address = jid_bare(occupant);
    g_autofree char *both = g_strjoin("/", address, member->occupant_id, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    return g_strndup(digest, 32);
}

static void add_mark(GString *identity, char kind, const char *value)
{
    g_autofree char *digest =
        value ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, value, -1) : NULL;
    if (digest)
        g_string_append_printf(identity, "%s%c%.24s", identity->len ? " " : "", kind, digest);
}

char *presence_identity(const Presence *presence, const char *occupant)
{
    const Peer *room = find_peer(presence, occupant);
    const Member *member = room ? find_member(room, jid_resource(occupant)) : NULL;
    if (!member || !member->stay)
        return NULL;
    GString *identity = g_string_new(NULL);
    add_mark(identity, 's', member->stay);
    add_mark(identity, 'o', member->occupant_id);
    add_mark(identity, 'r', member->real_address);
    return g_string_free(identity, FALSE);
}

gboolean identities_match(const char *one, const char *other)
{
    if (!one || !other)
        return FALSE;
    g_auto(GStrv) marks = g_strsplit(one, " ", -1);
    for (char **mark = marks; *mark; mark++) {
        if (strstr(other, *mark))
            return TRUE;
    }
    return FALSE;
}

gboolean identity_outlasts_stay(const char *identity)
{
    return strchr(identity, ' ') != NULL;
}

gboolean presence_may_have_missed(const Presence *presence, const char *address)
{
    const Peer *peer = find_peer(presence, address);
    if (!peer || (peer->is_room && !peer->own.nick))
        return presence->entries >= PRESENCE_MAX_ENTRIES;
    const char *resource = jid_resource(address);
    return peer->has_overflowed && resource && !find_member(peer, resource);
}

gboolean presence_has_any(const Presence *presence, const char *bare)
{
    return find_peer(presence, bare) != NULL;
}

GPtrArray *presence_list(const Presence *presence, const char *bare)
{
    GPtrArray *addresses = g_ptr_array_new_with_free_func(g_free);
    const Peer *peer = find_peer(presence, bare);
    for (const GList *each = peer ? peer->order.head : NULL; each; each = each->next) {
        const Member *member = each->data;
        g_ptr_array_add(addresses, g_strjoin("/", peer->address, member->resource, NULL));
    }
    return addresses;
}

Membership *presence_membership(const Presence *presence, const char *room)
{
    Peer *peer = find_peer(presence, room);
    return peer && peer->own.nick ? &peer->own : NULL;
}

gboolean membership_may_speak(const Membership *membership)
{
    return !membership->is_visitor && !membership->forbids_speech;
}

static void list_peer(void *key, void *value, void *addresses)
{
    const Peer *peer = value;
    if (!peer->is_room || peer->own.nick)
        g_ptr_array_add(addresses, g_strdup(key));
}

GPtrArray *presence_list_peers(const Presence *presence)
{
    GPtrArray *addresses = g_ptr_array_new_with_free_func(g_free);
    g_hash_table_foreach(presence->peers, list_peer, addresses);
    return addresses;
}

void presence_foreach_lender(const Presence *presence, LenderFound found, void *data)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, presence->peers);
    for (const Peer *peer;
         presence->lenders && g_hash_table_iter_next(&iter, NULL, (void **)&peer);) {
        for (const GList *each = peer->order.head; each; each = each->next) {
            const Member *member = each->data;
            if (!member->site || (peer->is_room && !peer->own.nick))
                continue;
            g_autofree char *address =
                g_strjoin("/", peer->address, peer->is_room ? member->resource : NULL, NULL);
            found(address, member->site, data);
        }
    }
}

void presence_add_site(XmlNode *stanza, const char *site)
{
    if (site)
        xml_set(xml_add(stanza, xml_new("lender", NS_DUEL)), "site", site);
}

static void add_status(XmlNode *muc, const char *code)
{
    xml_set(xml_add(muc, xml_new("status", NS_MUC_USER)), "code", code);
}

static void add_occupant_id(XmlNode *stanza, const char *id)
{
    if (id)
        xml_set(xml_add(stanza, xml_new("occupant-id", NS_OCCUPANT_ID)), "id", id);
}

/* With a stay, so that every tracker that is given the stanza knows the occupant by the same. */
static XmlNode *add_item(XmlNode *muc, const char *role)
{
    g_autofree char *stay = new_stay();
    XmlNode *item = xml_add(muc, xml_new("item", NS_MUC_USER));
    xml_set(item, "role", role);
    xml_set(item, "stay", stay);
    return item;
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
    presence_add_site(compact, site_in(stanza));
    const XmlNode *muc = xml_child(stanza, "x", NS_MUC_USER);
    if (!muc)
        return compact;
    XmlNode *copy = xml_add(compact, xml_new("x", NS_MUC_USER));
    XmlNode *item = add_item(copy, xml_get(xml_child(muc, "item", NULL), "role"));
    add_occupant_id(compact, occupant_id_in(stanza));
    xml_set(item, "nick", xml_get(xml_child(muc, "item", NULL), "nick"));
    xml_set(item, "jid", xml_get(xml_child(muc, "item", NULL), "jid"));
    xml_set(item, "affiliation", names_member(muc) ? "member" : NULL);
    if (has_status(muc, STATUS_NEW_NICK))
        add_status(copy, STATUS_NEW_NICK);
    if (has_status(muc, STATUS_SELF))
        add_status(copy, STATUS_SELF);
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
    add_item(muc, role);
    if (self)
        add_status(muc, STATUS_SELF);
    return stanza;
}

static char *describe_member(const Peer *peer, const Member *member, gboolean self)
{
    g_autoptr(XmlNode) stanza =
        member->role ? presence_of_occupant(peer->address, member->resource, member->role, self)
                     : presence_from(peer->address, member->resource);
    XmlNode *item = (XmlNode *)xml_child(xml_child(stanza, "x", NULL), "item", NULL);
    if (item) {
        xml_set(item, "jid", member->real_address);
        xml_set(item, "affiliation", member->is_affiliated ? "member" : NULL);
        xml_set(item, "stay", member->stay);
        add_occupant_id(stanza, member->occupant_id);
    }
    presence_add_site(stanza, member->site);
    return xml_to_text(stanza);
}

/* Our own presence comes last, as it does from a room. */
static void replay_peer(void *key, void *value, void *stanzas)
{
    const Peer *peer = value;
    const Member *own = find_member(peer, peer->own.nick);
    for (const GList *each = peer->order.head; each; each = each->next) {
        if (each->data != own)
            g_ptr_array_add(stanzas, describe_member(peer, each->data, FALSE));
    }
    if (own)
        g_ptr_array_add(stanzas, describe_member(peer, own, TRUE));
}

GPtrArray *presence_replay(const Presence *presence)
{
    GPtrArray *stanzas = g_ptr_array_new_with_free_func(g_free);
    g_hash_table_foreach(presence->peers, replay_peer, stanzas);
    return stanzas;
}
