#include "plugin/core/presence.h"

#include <string.h>

#include "base/jid.h"

struct Roster {
    GHashTable *online; /* full address -> whether it is a visitor */
    GHashTable *rooms;  /* bare address -> Room */
};

static void room_free(Room *room)
{
    g_free(room->nick);
    g_free(room);
}

Roster *roster_new(void)
{
    Roster *roster = g_new0(Roster, 1);
    roster->online = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    roster->rooms =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)room_free);
    return roster;
}

void roster_free(Roster *roster)
{
    g_hash_table_unref(roster->online);
    g_hash_table_unref(roster->rooms);
    g_free(roster);
}

void roster_clear(Roster *roster)
{
    g_hash_table_remove_all(roster->online);
    g_hash_table_remove_all(roster->rooms);
}

static gboolean is_under(gpointer address, gpointer unused, gpointer bare)
{
    return g_str_has_prefix(address, bare) && ((char *)address)[strlen(bare)] == '/';
}

static gboolean note_arrival(Roster *roster, const char *address, gboolean is_visitor)
{
    return jid_resource(address) && g_hash_table_size(roster->online) < ROSTER_LIMIT &&
           g_hash_table_insert(roster->online, g_strdup(address), GINT_TO_POINTER(is_visitor));
}

static gboolean note_own_arrival(Roster *roster, const Stanza *stanza)
{
    if (!roster_has(roster, stanza->from))
        return FALSE;
    Room *room = roster_room(roster, stanza->from);
    if (!room) {
        room = g_new0(Room, 1);
        g_hash_table_insert(roster->rooms, jid_bare(stanza->from), room);
    }
    const char *nick = jid_resource(stanza->from);
    gboolean is_news = g_strcmp0(room->nick, nick) != 0 || room->is_visitor != stanza->is_visitor ||
                       room->forbids_speech;
    g_free(room->nick);
    room->nick = g_strdup(nick);
    room->is_visitor = stanza->is_visitor;
    room->forbids_speech = FALSE;
    return is_news;
}

static gboolean note_departure(Roster *roster, const Stanza *stanza)
{
    g_autofree char *bare = jid_bare(stanza->from);
    gboolean we_left = stanza->is_self && !stanza->new_nick;
    if (we_left)
        g_hash_table_remove(roster->rooms, bare);
    if (we_left || !jid_resource(stanza->from))
        g_hash_table_foreach_remove(roster->online, is_under, bare);
    else
        g_hash_table_remove(roster->online, stanza->from);
    if (stanza->new_nick) {
        g_autofree char *renamed = g_strjoin("/", bare, stanza->new_nick, NULL);
        note_arrival(roster, renamed, stanza->is_visitor);
    }
    return TRUE;
}

static gboolean note_bounce(Roster *roster, const Stanza *stanza)
{
    Room *room = roster_room(roster, stanza->from);
    if (!room || !stanza->forbidden)
        return FALSE;
    gboolean *forbids = stanza->to_room ? &room->forbids_speech : &room->forbids_private;
    gboolean is_news = !*forbids;
    *forbids = TRUE;
    return is_news;
}

gboolean roster_update(Roster *roster, const Stanza *stanza)
{
    if (stanza->kind == STANZA_BOUNCE)
        return note_bounce(roster, stanza);
    if (stanza->kind == STANZA_DEPARTURE)
        return note_departure(roster, stanza);
    gboolean is_new = note_arrival(roster, stanza->from, stanza->is_visitor);
    return stanza->is_self ? note_own_arrival(roster, stanza) : is_new;
}

gboolean roster_has(const Roster *roster, const char *address)
{
    return address && g_hash_table_contains(roster->online, address);
}

gboolean roster_has_any(const Roster *roster, const char *bare)
{
    g_autoptr(GPtrArray) addresses = roster_list(roster, bare);
    return addresses->len > 0;
}

gboolean roster_is_visitor(const Roster *roster, const char *occupant)
{
    return occupant && g_hash_table_lookup(roster->online, occupant);
}

GPtrArray *roster_list(const Roster *roster, const char *bare)
{
    GPtrArray *addresses = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, roster->online);
    for (gpointer address; g_hash_table_iter_next(&iter, &address, NULL);) {
        if (is_under(address, NULL, (gpointer)bare))
            g_ptr_array_add(addresses, g_strdup(address));
    }
    return addresses;
}

Room *roster_room(const Roster *roster, const char *address)
{
    g_autofree char *bare = jid_bare(address);
    return g_hash_table_lookup(roster->rooms, bare);
}

gboolean room_lets_us_speak(const Room *room)
{
    return !room->is_visitor && !room->forbids_speech;
}
