/* Where a match's peer is, and which way reaches them. */
#include "plugin/core/internal.h"

Room *routing_room(const Match *match)
{
    return match->in_room ? roster_room(match->account->roster, match->counterpart) : NULL;
}

const char *routing_peer(const Match *match, PeerKind *kind)
{
    gboolean is_occupant = match->in_room && match->address;
    if (kind)
        *kind = is_occupant ? PEER_OCCUPANT : match->in_room ? PEER_ROOM : PEER_CONTACT;
    return is_occupant ? match->address : match->counterpart;
}

gboolean routing_is_online(const Match *match)
{
    return match->account->online && (!match->in_room || routing_room(match));
}

gboolean routing_peer_is_around(const Match *match)
{
    const Roster *roster = match->account->roster;
    if (match->in_room)
        return !match->address || roster_has(roster, match->address);
    return !match->sees_presence || roster_has_any(roster, match->counterpart);
}

gboolean routing_may_be_peer(const Match *match, const Origin *origin)
{
    g_autofree char *bare = jid_bare(origin->from);
    if (!g_str_equal(bare, match->counterpart) || match->in_room != (origin->route != ROUTE_DIRECT))
        return FALSE;
    /* Until a key is agreed on, only the nick says who may answer. */
    gboolean needs_nick = match->in_room && match->address && match_phase(match) == MATCH_CALLING;
    return !needs_nick || g_str_equal(origin->from, match->address);
}

void routing_set_address(Match *match, const char *address)
{
    if (g_strcmp0(match->address, address) == 0)
        return;
    g_free(match->address);
    match->address = g_strdup(address);
    match->needs_storing = TRUE;
    duel_set_peer_around(match->duel, routing_peer_is_around(match));
}

static gboolean is_meant_for_room(const Match *match, const Room *room)
{
    const DuelState *state = duel_state(match->duel);
    if (state->terms.is_public || match->public_allowed)
        return TRUE;
    if (state->terms.open && !match->address)
        return TRUE;
    /* Both have agreed to be watched by now, so there is nothing to ask. */
    return state->terms.watchable && (state->stage == STAGE_STARTED ||
                                      (state->stage == STAGE_JOINING && room->forbids_private));
}

gboolean routing_is_blocked(const Match *match)
{
    const Room *room = routing_room(match);
    const Terms *terms = &duel_state(match->duel)->terms;
    if (!room)
        return FALSE;
    gboolean has_no_private_way = room->forbids_private || !match->address ||
                                  (terms->is_public && match_phase(match) <= MATCH_JOINING);
    return has_no_private_way &&
           (!room_lets_us_speak(room) || roster_is_visitor(match->account->roster, match->address));
}

gboolean routing_needs_public(const Match *match)
{
    const Room *room = routing_room(match);
    MatchPhase phase = match_phase(match);
    return room && room->forbids_private && !is_meant_for_room(match, room) &&
           !routing_is_blocked(match) && phase != MATCH_INVITED && phase <= MATCH_PLAYING;
}

static void send_in_room(Match *match, const Room *room, const XmlNode *element)
{
    MessageKind kind = message_kind(element);
    gboolean is_open = duel_state(match->duel)->terms.open;
    if (kind == MESSAGE_CANCEL && match_phase(match) != MATCH_CLOSED && !is_open)
        return;
    gboolean to_room = room_lets_us_speak(room) &&
                       (is_meant_for_room(match, room) || (kind == MESSAGE_CANCEL && is_open));
    if (!to_room && !room->forbids_private && match->address)
        account_send(match->account, element, ROUTE_PRIVATE, match->address);
    /* The peer may be back under another nick. A greeting shows nothing of the game. */
    gboolean is_search = kind == MESSAGE_HERE && !duel_peer_is_heard(match->duel);
    if (to_room || (is_search && room_lets_us_speak(room)))
        account_send(match->account, element, ROUTE_ROOM, match->counterpart);
}

static void add_once(GPtrArray *addresses, const char *address)
{
    if (address && !g_ptr_array_find_with_equal_func(addresses, address, g_str_equal, NULL))
        g_ptr_array_add(addresses, g_strdup(address));
}

static void send_to_every_device(Match *match, const XmlNode *element)
{
    MessageKind kind = message_kind(element);
    g_autoptr(GPtrArray) devices = roster_list(match->account->roster, match->counterpart);
    if (devices->len == 0) {
        add_once(devices, match->counterpart);
        /* Loaded into a client that was already online, we have missed everyone's presence. */
        if (!match->has_probed)
            pacer_send(match->account->pacer, stanza_probe(match->counterpart));
        match->has_probed = TRUE;
    }
    add_once(devices, match->address);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, match->called);
    for (gpointer address; g_hash_table_iter_next(&iter, &address, NULL);)
        add_once(devices, address);

    for (guint i = 0; i < devices->len; i++) {
        const char *device = devices->pdata[i];
        gboolean has_refused = g_hash_table_lookup(match->called, device) != NULL;
        gboolean has_won = kind == MESSAGE_CANCEL && g_strcmp0(device, match->address) == 0;
        if (!has_refused && !has_won)
            account_send(match->account, element, ROUTE_DIRECT, device);
    }
}

static void send_direct(Match *match, const XmlNode *element)
{
    if (message_kind(element) == MESSAGE_CANCEL || !duel_peer_is_heard(match->duel) ||
        !match->address)
        send_to_every_device(match, element);
    else
        account_send(match->account, element, ROUTE_DIRECT, match->address);
}

void routing_send(Match *match)
{
    const Room *room = routing_room(match);
    const char *to = room && match->address ? jid_resource(match->address) : NULL;
    XmlNode *element;
    while ((element = duel_next_message(match->duel, room ? room->nick : NULL, to, clock_now()))) {
        if (room)
            send_in_room(match, room, element);
        else
            send_direct(match, element);
        xml_free(element);
    }
    /* It ran out of reserved counters. */
    if (duel_has_message(match->duel) && !match->storage_error)
        match_pump_soon(match);
}

void routing_refresh(Match *match)
{
    if (!match->in_room && roster_has_any(match->account->roster, match->counterpart))
        match->sees_presence = TRUE;
    duel_set_peer_around(match->duel, routing_peer_is_around(match));
    /* Unable to store, we are as silent as when offline, and the wait is not the peer's fault. */
    duel_set_online(match->duel, routing_is_online(match) && !match->storage_error, clock_now());
    if (routing_is_blocked(match) && match_phase(match) <= MATCH_JOINING)
        duel_close(match->duel, CLOSE_NO_WAY);
}

static void notice_own_move(Match *match)
{
    MatchPhase phase = match_phase(match);
    if (routing_is_online(match)) {
        if (!duel_is_online(match->duel))
            duel_note_absence(match->duel, clock_now());
        duel_nudge(match->duel, clock_now());
    } else if (phase <= MATCH_INVITED && duel_is_online(match->duel)) {
        duel_close(match->duel, CLOSE_OFFLINE);
    }
}

static void notice_departure(Match *match, const Stanza *stanza)
{
    gboolean is_everyone = !jid_resource(stanza->from);
    gboolean is_peer = is_everyone || g_strcmp0(stanza->from, match->address) == 0;
    if (is_peer && stanza->new_nick) {
        g_autofree char *renamed = g_strjoin("/", match->counterpart, stanza->new_nick, NULL);
        routing_set_address(match, renamed);
        duel_nudge(match->duel, clock_now());
        return;
    }
    if (g_hash_table_contains(match->called, stanza->from) && !match->in_room)
        g_hash_table_insert(match->called, g_strdup(stanza->from),
                            GINT_TO_POINTER(CLOSE_PEER_LEFT));
    MatchPhase phase = match_phase(match);
    if (is_peer)
        duel_lose_peer(match->duel);
    if (phase == MATCH_CALLING ? !routing_peer_is_around(match) : is_peer)
        duel_close(match->duel, phase == MATCH_JOINING ? CLOSE_UNCONFIRMED : CLOSE_PEER_LEFT);
}

static void notice_arrival(Match *match, const Stanza *stanza)
{
    if (match->in_room && g_strcmp0(stanza->from, match->address) != 0)
        return;
    g_hash_table_remove(match->called, stanza->from);
    if (duel_peer_is_heard(match->duel))
        return;
    duel_nudge(match->duel, clock_now());
    match_linger(match);
}

void routing_notice(Match *match, const Stanza *stanza)
{
    g_autofree char *bare = stanza ? jid_bare(stanza->from) : NULL;
    if (!match->account || (bare && !g_str_equal(bare, match->counterpart)))
        return;
    if (!stanza || stanza->is_self)
        notice_own_move(match);
    else if (stanza->kind == STANZA_BOUNCE)
        duel_nudge(match->duel, clock_now());
    else if (stanza->kind == STANZA_DEPARTURE)
        notice_departure(match, stanza);
    else
        notice_arrival(match, stanza);
    routing_refresh(match);
    match_pump_soon(match);
}
