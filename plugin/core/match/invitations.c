/* Whom we ring, and who may ring us. */
#include "plugin/core/internal.h"

/* Long enough for a terminal client to notice the stanza and start the game process. */
#define RING_TIME (6 * DUEL_SECOND)
#define OPEN_INVITATIONS_PER_SENDER 3
#define OPEN_INVITATIONS 20
/* Withdrawing each one at once would otherwise get round the limits above. */
#define UNACCEPTED_PER_MINUTE 10
#define SENDERS_PER_MINUTE 1000

static const char *own_name(const Account *account, const Room *room)
{
    const char *typed = account->core->player_name;
    if (typed && *typed)
        return typed;
    return room ? room->nick : account->nickname;
}

/* The name is borrowed from the account. */
Entrant invitations_entrant(const Account *account, const char *room)
{
    Entrant entrant = {
        .name = own_name(account, room ? roster_room(account->roster, room) : NULL),
        .secret = chain_new_secret(),
    };
    chain_fill_random(entrant.key.bytes, sizeof entrant.key.bytes);
    return entrant;
}

static Match *find_with(const Account *account, const char *peer, MatchPhase phase)
{
    for (guint i = 0; i < account->matches->len; i++) {
        Match *match = account->matches->pdata[i];
        if (match_phase(match) == phase && g_str_equal(routing_peer(match, NULL), peer))
            return match;
    }
    return NULL;
}

/* Challenging someone with whom something is under way takes that up instead. */
static gboolean take_up_existing(Account *account, const char *peer, gboolean watchable)
{
    account_load(account, peer, TRUE);
    for (MatchPhase phase = MATCH_CALLING; phase <= MATCH_PLAYING; phase++) {
        Match *match = find_with(account, peer, phase);
        if (!match)
            continue;
        match->wants_presenting = match->asked_for = TRUE;
        if (phase == MATCH_INVITED && !duel_state(match->duel)->terms.is_public)
            match_accept(match, watchable);
        else
            match_pump(match);
        return TRUE;
    }
    return FALSE;
}

static gboolean can_call(Account *account, PeerKind kind, const char *peer)
{
    const Room *room = roster_room(account->roster, peer);
    g_autofree char *problem = NULL;
    g_autofree char *bare = jid_bare(peer);
    if (kind != PEER_CONTACT && !room)
        problem = g_strdup_printf(_("You are not in the room %s."), bare);
    else if (room ? g_strcmp0(jid_resource(peer), room->nick) == 0
                  : g_str_equal(peer, account->address))
        problem = g_strdup(_("You cannot challenge yourself. Try practice against the computer."));
    else if (kind == PEER_OCCUPANT && !roster_has(account->roster, peer))
        problem = g_strdup_printf(_("%s is not in the room."), jid_resource(peer));
    if (problem)
        core_report(account->core, problem);
    return !problem;
}

void invitations_call(Account *account, PeerKind kind, const char *address, const char *label,
                      Terms terms, Player role)
{
    g_autofree char *bare = jid_bare(address);
    g_autofree char *peer = kind == PEER_OCCUPANT ? jid_normalise(address) : g_strdup(bare);
    if (take_up_existing(account, peer, terms.watchable) || !can_call(account, kind, peer))
        return;
    Room *room = kind == PEER_CONTACT ? NULL : roster_room(account->roster, bare);
    if (room) /* The owner may have changed that since. */
        room->forbids_private = FALSE;
    terms.shape = FIELD_STANDARD;
    terms.open = kind == PEER_ROOM;
    terms.watchable = terms.watchable && room && room_lets_us_speak(room) &&
                      !roster_is_visitor(account->roster, peer);

    GameId id = chain_new_id();
    Entrant entrant = invitations_entrant(account, room ? bare : NULL);
    Duel *duel = duel_new_challenge(&id, role, &terms, &entrant, clock_now());
    Match *match = match_new(account, duel, bare, room != NULL);
    match->label = player_name_clean(label);
    match->called_at = clock_now();
    match->wants_presenting = TRUE;
    if (kind == PEER_OCCUPANT)
        routing_set_address(match, peer);
    routing_refresh(match);
    match_pump(match);
}

gboolean invitations_nobody_rings(const Match *match)
{
    const DuelState *state = duel_state(match->duel);
    return state->stage == STAGE_CALLING && !state->terms.open && !match->has_rung &&
           !routing_needs_public(match) && !match->storage_error &&
           clock_now() >= match->called_at + RING_TIME;
}

gint64 invitations_deadline(const Match *match)
{
    gint64 time = match->called_at + RING_TIME;
    return match_phase(match) == MATCH_CALLING && time > clock_now() ? time : DUEL_NEVER;
}

/* A device that cannot play speaks only for itself, so its refusal stands once none rings. */
void invitations_tick(Match *match)
{
    if (match_phase(match) != MATCH_CALLING)
        return;
    CloseReason refusal = CLOSE_NONE;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, match->called);
    for (gpointer reply; g_hash_table_iter_next(&iter, NULL, &reply);) {
        refusal = GPOINTER_TO_INT(reply);
        if (refusal == CLOSE_NONE)
            return;
    }
    g_autoptr(GPtrArray) devices = roster_list(match->account->roster, match->counterpart);
    gboolean all_answered = match->in_room || g_hash_table_size(match->called) >= devices->len;
    if (refusal != CLOSE_NONE && (all_answered || clock_now() >= match->called_at + RING_TIME))
        duel_close(match->duel, refusal);
}

void invitations_hear_reply(Match *match, const Message *reply, const Origin *origin)
{
    const DuelState *state = duel_state(match->duel);
    if (state->stage != STAGE_CALLING || state->terms.open)
        return;
    CloseReason close_reason = CLOSE_NONE;
    if (reply->kind == MESSAGE_DECLINE) {
        close_reason = close_reason_from_name(xml_get(reply->element, "reason"));
        if (!close_reason_is_refusal(close_reason))
            close_reason = CLOSE_DECLINED;
    }
    match->has_rung = TRUE;
    g_hash_table_insert(match->called, g_strdup(origin->from), GINT_TO_POINTER(close_reason));
    if (close_reason == CLOSE_DECLINED)
        duel_close(match->duel, close_reason);
}

static gboolean is_known_id(const Account *account, const Message *challenge)
{
    gboolean is_known = account_find(account, &challenge->id) != NULL;
    for (Shelf shelf = SHELF_OPEN; shelf <= SHELF_SETTLED && !is_known; shelf++) {
        g_autoptr(GArray) duels = shelf_list(account->address, shelf);
        for (guint i = 0; i < duels->len; i++)
            is_known |= xml_is(challenge->element, "id", g_array_index(duels, ShelvedDuel, i).id);
    }
    return is_known;
}

static gboolean may_invite(Inviters inviters, const Origin *origin)
{
    switch (inviters) {
    case INVITERS_KNOWN:
        return origin->from_contact || origin->route != ROUTE_DIRECT;
    case INVITERS_CONTACTS:
        return origin->from_contact && origin->route == ROUTE_DIRECT;
    default:
        return inviters == INVITERS_ANYONE;
    }
}

static gboolean is_too_many(const Account *account, const char *sender)
{
    guint invited = 0;
    guint by_sender = 0;
    guint under_way = 0;
    for (guint i = 0; i < account->matches->len; i++) {
        const Match *match = account->matches->pdata[i];
        MatchPhase phase = match_phase(match);
        under_way += match->presented && phase >= MATCH_INVITED && phase <= MATCH_PLAYING;
        invited += phase == MATCH_INVITED;
        by_sender += phase == MATCH_INVITED && g_str_equal(routing_peer(match, NULL), sender);
    }
    return invited >= OPEN_INVITATIONS || by_sender >= OPEN_INVITATIONS_PER_SENDER ||
           under_way >= account->core->match_limit;
}

/* Accepting one of the sender's invitations forgives the count. */
static gboolean is_too_often(Account *account, const char *sender)
{
    if (clock_now() - account->inviters_since > DUEL_MINUTE) {
        g_hash_table_remove_all(account->inviters);
        account->inviters_since = clock_now();
    }
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(account->inviters, sender));
    if (count >= UNACCEPTED_PER_MINUTE ||
        g_hash_table_size(account->inviters) >= SENDERS_PER_MINUTE)
        return TRUE;
    g_hash_table_insert(account->inviters, g_strdup(sender), GUINT_TO_POINTER(count + 1));
    return FALSE;
}

static CloseReason screen(Account *account, const Message *challenge, const Origin *origin,
                          const char *sender)
{
    if (!may_invite(account->core->inviters, origin))
        return CLOSE_NOT_ALLOWED;
    if (is_too_many(account, sender) || is_too_often(account, sender))
        return CLOSE_BUSY;
    if (is_known_id(account, challenge))
        return CLOSE_KNOWN_ID;
    return account->core->no_display ? CLOSE_NO_DISPLAY : CLOSE_NONE;
}

static void refuse(Account *account, const Message *challenge, const Origin *origin,
                   const char *sender, CloseReason close_reason)
{
    if (close_reason == CLOSE_NONE || attribute_flag(challenge->element, "open") ||
        !pacer_has_spare(account->pacer))
        return;
    g_autoptr(XmlNode) decline = duel_refusal(&challenge->id, close_reason);
    g_autofree char *bare = jid_bare(origin->from);
    account_send(account, decline, origin->route,
                 origin->route == ROUTE_ROOM ? bare : origin->from);
    if (close_reason != CLOSE_NO_DISPLAY)
        return;
    g_autofree char *line = g_strdup_printf(
        _("%s challenged you to MineField. It was declined, because there is no display to play on."),
        sender);
    account_note(account, origin->route == ROUTE_DIRECT ? PEER_CONTACT : PEER_OCCUPANT, sender,
                 line);
}

/* Both asked to play, so neither need be asked again: the lower id is the game. */
static void settle_crossing(Match *ours, Duel *theirs, const Origin *origin)
{
    const DuelState *mine = duel_state(ours->duel);
    if (memcmp(mine->id.bytes, duel_state(theirs)->id.bytes, sizeof mine->id) < 0) {
        duel_free(theirs);
        return;
    }
    gboolean watchable = mine->terms.watchable;
    duel_close(ours->duel, CLOSE_CANCELLED);
    storing_store(ours);
    routing_send(ours);
    g_clear_pointer(&ours->store, store_close);
    duel_free(ours->duel);
    ours->duel = theirs;
    g_hash_table_remove_all(ours->called);
    routing_set_address(ours, origin->from);
    routing_refresh(ours);
    match_accept(ours, watchable);
}

static gboolean is_for_us(const Account *account, const XmlNode *challenge, const Origin *origin)
{
    gboolean is_open = attribute_flag(challenge, "open");
    if (origin->route != ROUTE_ROOM)
        return !is_open && !attribute_flag(challenge, "public") &&
               !(origin->route == ROUTE_DIRECT && xml_get(challenge, "nick"));
    return is_open || xml_is(challenge, "to", roster_room(account->roster, origin->from)->nick);
}

void invitations_receive(Account *account, const Message *challenge, const Origin *origin)
{
    if (!is_for_us(account, challenge->element, origin))
        return;
    gboolean in_room = origin->route != ROUTE_DIRECT;
    g_autofree char *bare = jid_bare(origin->from);
    const char *sender = in_room ? origin->from : bare;
    CloseReason close_reason = CLOSE_NONE;
    g_autoptr(Duel) duel =
        duel_new_invitation(challenge, FIELD_STANDARD, clock_now(), &close_reason);
    Match *ours = duel ? find_with(account, sender, MATCH_CALLING) : NULL;
    if (ours && duel_state(ours->duel)->terms.is_public == duel_state(duel)->terms.is_public &&
        !duel_state(duel)->terms.open && !is_known_id(account, challenge)) {
        settle_crossing(ours, g_steal_pointer(&duel), origin);
        return;
    }
    if (duel)
        close_reason = screen(account, challenge, origin, sender);
    if (!duel || close_reason != CLOSE_NONE) {
        refuse(account, challenge, origin, sender, close_reason);
        return;
    }
    Match *match = match_new(account, g_steal_pointer(&duel), bare, in_room);
    match->sees_presence |= origin->from_contact;
    match->wants_presenting = TRUE;
    routing_set_address(match, origin->from);
    routing_refresh(match);
    match_pump(match);
}
