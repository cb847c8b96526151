#include "plugin/core/seats/wire/peer-route.h"

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/pinger.h"
#include "plugin/core/seats/wire/ring-replies.h"

#define KEY_SEES_PRESENCE "sees-presence"
#define KEY_PUBLIC_ALLOWED "public-allowed"

struct PeerRoute {
    Account *account;
    Duel *duel;
    MatchFile *file;
    RingReplies *replies;
    const char *counterpart; /* these three are the file's */
    const char *address;
    gboolean in_room;
    gboolean has_probed;
    gboolean is_cut_off; /* our pings go unanswered */
    gboolean is_parted;  /* so do those of the peer's server */
    gboolean peer_plays_privately;
    gint64 peer_heard_at;
    gint64 check_at;
    char *link; /* to the seat that we lend */
};

PeerRoute *peer_route_new(Account *account, Duel *duel, MatchFile *file)
{
    PeerRoute *route = g_new0(PeerRoute, 1);
    *route = (PeerRoute){
        .account = account,
        .duel = duel,
        .file = file,
        .replies = ring_replies_new(),
        .check_at = DUEL_NEVER,
        .counterpart = match_file_counterpart(file),
        .address = match_file_address(file),
        .in_room = match_file_is_in_room(file),
    };
    return route;
}

void peer_route_free(PeerRoute *route)
{
    ring_replies_free(route->replies);
    g_free(route->link);
    g_free(route);
}

static Stage stage_of(const PeerRoute *route)
{
    return duel_state(route->duel)->stage;
}

static gboolean asks_for_seat(const PeerRoute *route)
{
    return terms_ask_for_seat(&duel_state(route->duel)->terms);
}

void peer_route_set_link(PeerRoute *route, const char *link)
{
    g_free(route->link);
    route->link = g_strdup(link);
}

const char *peer_route_counterpart(const PeerRoute *route)
{
    return route->counterpart;
}

const char *peer_route_address(const PeerRoute *route)
{
    return route->address;
}

const Membership *peer_route_room(const PeerRoute *route)
{
    return route->in_room ? account_room(route->account, route->counterpart) : NULL;
}

gboolean peer_route_may_speak(const PeerRoute *route)
{
    const Membership *room = peer_route_room(route);
    return room && membership_may_speak(room);
}

gboolean peer_route_owes_snapshots(const PeerRoute *route)
{
    gboolean is_left_to_peer =
        duel_state(route->duel)->me == PLAYER_B && route->peer_plays_privately &&
        !duel_is_over(route->duel) && peer_route_peer_is_around(route) &&
        !presence_is_visitor(account_presence(route->account), route->address);
    return !is_left_to_peer && account_spares_room(route->account, route->counterpart);
}

gboolean peer_route_is_online(const PeerRoute *route)
{
    return account_is_online(route->account) && (!route->in_room || peer_route_room(route)) &&
           !route->is_cut_off;
}

static const char *own_line(const PeerRoute *route)
{
    return route->in_room ? route->counterpart : server_of(account_address(route->account));
}

/* A room does not tell an occupant's server, and stands in for it. */
static const char *peer_line(const PeerRoute *route)
{
    return route->in_room ? route->counterpart : server_of(route->counterpart);
}

gboolean peer_route_may_claim(const PeerRoute *route)
{
    gint64 claim_at = duel_claim_time(route->duel);
    return clock_now() >= claim_at && !route->is_parted &&
           account_line_is_heard(route->account, peer_line(route), claim_at);
}

gboolean peer_route_peer_is_around(const PeerRoute *route)
{
    const Presence *presence = account_presence(route->account);
    if (route->in_room)
        return !route->address || presence_has(presence, route->address);
    return !match_file_get_flag(route->file, KEY_SEES_PRESENCE) ||
           presence_has_any(presence, route->counterpart);
}

static gboolean is_meant_for_room(const PeerRoute *route, const Membership *room)
{
    const DuelState *state = duel_state(route->duel);
    if (state->terms.is_public || match_file_get_flag(route->file, KEY_PUBLIC_ALLOWED))
        return TRUE;
    if (state->terms.open && !route->address)
        return TRUE;
    /* Both have agreed to be watched by now, so there is nothing to ask. */
    return state->terms.watchable && (state->stage == STAGE_STARTED ||
                                      (state->stage == STAGE_JOINING && room->forbids_private));
}

gboolean peer_route_is_blocked(const PeerRoute *route)
{
    const Membership *room = peer_route_room(route);
    const DuelState *state = duel_state(route->duel);
    if (!room)
        return FALSE;
    /* A link must never go to the whole room. */
    if (state->terms.is_lent)
        return room->forbids_private;
    gboolean has_no_private_way = room->forbids_private || !route->address ||
                                  (state->terms.is_public && state->stage <= STAGE_JOINING);
    return has_no_private_way &&
           (!membership_may_speak(room) ||
            presence_is_visitor(account_presence(route->account), route->address));
}

gboolean peer_route_needs_public(const PeerRoute *route)
{
    const Membership *room = peer_route_room(route);
    return room && room->forbids_private && !is_meant_for_room(route, room) &&
           !peer_route_is_blocked(route) && stage_of(route) != STAGE_INVITED &&
           stage_of(route) != STAGE_CLOSED && !duel_is_finished(route->duel);
}

static gboolean is_ringing_one(const PeerRoute *route)
{
    const Terms *terms = &duel_state(route->duel)->terms;
    return stage_of(route) == STAGE_CALLING && !terms->open && !terms->is_lent &&
           !peer_route_needs_public(route) && !match_file_error(route->file);
}

gboolean peer_route_nobody_rings(const PeerRoute *route)
{
    return is_ringing_one(route) && ring_replies_is_silent(route->replies) &&
           peer_route_peer_is_around(route);
}

gboolean peer_route_only_chat_reaches(const PeerRoute *route)
{
    gboolean is_offline = duel_state(route->duel)->is_kept && !peer_route_peer_is_around(route);
    return is_ringing_one(route) && !duel_state(route->duel)->terms.is_public &&
           (is_offline || ring_replies_is_silent(route->replies));
}

static void set_address(PeerRoute *route, const char *address)
{
    if (g_strcmp0(route->address, address) == 0)
        return;
    match_file_set_address(route->file, address, account_presence(route->account));
    route->address = match_file_address(route->file);
    duel_set_peer_around(route->duel, peer_route_peer_is_around(route));
}

void peer_route_refresh(PeerRoute *route)
{
    if (!route->in_room && presence_has_any(account_presence(route->account), route->counterpart))
        match_file_set_flag(route->file, KEY_SEES_PRESENCE, TRUE);
    duel_set_peer_around(route->duel, peer_route_peer_is_around(route));
    /* Unable to store, we are as silent as when offline, and the wait is not the peer's fault. */
    duel_set_online(route->duel, peer_route_is_online(route) && !match_file_error(route->file),
                    clock_now());
    const DuelState *state = duel_state(route->duel);
    gboolean needs_voice = state->terms.open && state->calling;
    if (peer_route_is_blocked(route))
        duel_close(route->duel, needs_voice && !peer_route_room(route)->forbids_private
                                    ? CLOSE_NO_VOICE
                                    : CLOSE_NO_WAY);
}

void peer_route_aim(PeerRoute *route, const char *address, gboolean is_contact)
{
    gboolean in_room = route->in_room;
    gboolean would_see = !in_room && account_sees_presence(route->account, route->counterpart);
    if (is_contact || would_see)
        match_file_set_flag(route->file, KEY_SEES_PRESENCE, TRUE);
    /* New terms give nobody a Parlour who had none. */
    if (!ring_replies_is_silent(route->replies))
        ring_replies_restart(route->replies);
    if (address)
        set_address(route, address);
    if (!in_room && !peer_route_peer_is_around(route) && !asks_for_seat(route))
        duel_set_kept(route->duel, TRUE, clock_now());
    peer_route_refresh(route);
}

void peer_route_note_absence(PeerRoute *route)
{
    duel_note_absence(route->duel, clock_now());
    ring_replies_restart(route->replies);
}

void peer_route_go_public(PeerRoute *route)
{
    if (!peer_route_needs_public(route))
        return;
    match_file_set_flag(route->file, KEY_PUBLIC_ALLOWED, TRUE);
    ring_replies_restart(route->replies);
    duel_set_audience(route->duel, TRUE, TRUE, clock_now());
    duel_nudge(route->duel, clock_now());
}

/* Onlookers learn of clicks from snapshots. These they must hear from the player who says them. */
static gboolean concerns_everyone(const XmlNode *element)
{
    MessageKind kind = message_kind(element);
    return kind == MESSAGE_END || attribute_flag(element, "withdrawn") ||
           (kind == MESSAGE_OFFER && xml_is(element, "of", "adjourn"));
}

static void send_in_room(PeerRoute *route, const Membership *room, const XmlNode *element)
{
    MessageKind kind = message_kind(element);
    gboolean is_open = duel_state(route->duel)->terms.open;
    if (kind == MESSAGE_CANCEL && stage_of(route) != STAGE_CLOSED && !is_open)
        return;
    gboolean to_room = membership_may_speak(room) &&
                       (is_meant_for_room(route, room) || (kind == MESSAGE_CANCEL && is_open));
    gboolean has_private_way = !room->forbids_private && route->address;
    gboolean takes_short_cut = to_room && has_private_way && kind != MESSAGE_CHALLENGE &&
                               kind != MESSAGE_CANCEL &&
                               account_spares_room(route->account, route->counterpart);
    if (has_private_way && (!to_room || takes_short_cut))
        account_send(route->account, element, ROUTE_PRIVATE, route->address);
    if (takes_short_cut)
        to_room = concerns_everyone(element);
    /* The peer may be back under another nick. A greeting shows nothing of the game. */
    gboolean is_search = kind == MESSAGE_HERE && !duel_peer_is_heard(route->duel);
    if (to_room || (is_search && membership_may_speak(room)))
        account_send(route->account, element, ROUTE_ROOM, route->counterpart);
}

static GPtrArray *list_devices(const PeerRoute *route)
{
    return presence_list(account_presence(route->account), route->counterpart);
}

static void send_to_every_device(PeerRoute *route, const XmlNode *element)
{
    const char *known = route->address;
    g_autoptr(GPtrArray) devices = list_devices(route);
    if (devices->len == 0) {
        g_ptr_array_add(devices, g_strdup(route->counterpart));
        /* Loaded into a client that was already online, we have missed everyone's presence. To
         * anybody who does not share theirs, a probe would cancel our contact request. */
        if (!route->has_probed && match_file_get_flag(route->file, KEY_SEES_PRESENCE))
            pacer_send(account_pacer(route->account), stanza_probe(route->counterpart));
        route->has_probed = TRUE;
    }
    if (known && !g_ptr_array_find_with_equal_func(devices, known, g_str_equal, NULL))
        g_ptr_array_add(devices, g_strdup(known));
    ring_replies_correct(route->replies, devices);
    for (guint i = 0; i < devices->len; i++) {
        /* The device that won needs no cancel. */
        if (message_kind(element) != MESSAGE_CANCEL || g_strcmp0(devices->pdata[i], known) != 0)
            account_send(route->account, element, ROUTE_DIRECT, devices->pdata[i]);
    }
}

void peer_route_send(PeerRoute *route)
{
    const Membership *room = peer_route_room(route);
    const char *nick = room ? room->nick : NULL;
    const char *to = room && route->address ? jid_resource(route->address) : NULL;
    for (XmlNode *element; (element = duel_next_message(route->duel, nick, to, clock_now()));) {
        if (message_kind(element) == MESSAGE_RINGING)
            xml_set(element, "link", route->link);
        if (room)
            send_in_room(route, room, element);
        else if (message_kind(element) == MESSAGE_CANCEL || !duel_peer_is_heard(route->duel) ||
                 !route->address)
            send_to_every_device(route, element);
        else
            account_send(route->account, element, ROUTE_DIRECT, route->address);
        xml_free(element);
    }
}

/* A player who thinks in peace needs no pings. One whose peer repeats itself may not be heard. */
static gboolean needs_pings(const PeerRoute *route)
{
    return route->is_cut_off || route->is_parted || route->in_room ||
           duel_claim_time(route->duel) != DUEL_NEVER ||
           clock_now() < route->peer_heard_at + PING_INTERVAL + PING_TIMEOUT;
}

/* Time counts as waiting only while we are truly connected, and can reach the peer's server. */
static void check_lines(PeerRoute *route)
{
    Duel *duel = route->duel;
    Account *account = route->account;
    gboolean matters =
        stage_of(route) == STAGE_STARTED && !duel_is_over(duel) && needs_pings(route);
    route->check_at = DUEL_NEVER;
    if (matters) {
        gint64 own_check_at = account_check_line(account, own_line(route), DUEL_NEVER);
        gint64 peer_check_at = account_check_line(account, peer_line(route), duel_claim_time(duel));
        route->check_at = MIN(own_check_at, peer_check_at);
    }
    gboolean is_cut_off = matters && account_line_is_cut(account, own_line(route));
    gboolean is_parted = matters && account_line_is_cut(account, peer_line(route));
    if ((route->is_cut_off && !is_cut_off) || (route->is_parted && !is_parted))
        duel_note_absence(duel, clock_now());
    route->is_parted = is_parted;
    if (is_cut_off == route->is_cut_off)
        return;
    route->is_cut_off = is_cut_off;
    peer_route_refresh(route);
}

gboolean peer_route_may_be_peer(const PeerRoute *route, const Message *message,
                                const Origin *origin)
{
    if (!g_str_equal(origin->bare, route->counterpart) ||
        route->in_room != (origin->route != ROUTE_DIRECT))
        return FALSE;
    /* Until a key is agreed on, only the nick says who may answer. */
    gboolean needs_nick = route->in_room && route->address && stage_of(route) == STAGE_CALLING &&
                          !(asks_for_seat(route) && message->kind == MESSAGE_ACCEPT);
    return !needs_nick || g_str_equal(origin->from, route->address);
}

Receipt peer_route_receive(PeerRoute *route, const Message *message, const Origin *origin)
{
    if (!peer_route_may_be_peer(route, message, origin))
        return RECEIPT_IGNORED;
    if (message->kind == MESSAGE_RINGING || message->kind == MESSAGE_DECLINE) {
        if (stage_of(route) == STAGE_CALLING && !duel_state(route->duel)->terms.open)
            ring_replies_hear(route->replies, message, origin->from);
        if (message->kind == MESSAGE_RINGING)
            duel_set_kept(route->duel, FALSE, clock_now());
        return RECEIPT_IGNORED;
    }
    /* What was held up comes before the answer to a ping, and a claim may be among it. */
    check_lines(route);
    if (message->kind == MESSAGE_END && (route->is_cut_off || route->is_parted))
        duel_restart_wait(route->duel, clock_now());
    Receipt receipt = duel_receive(route->duel, message, clock_now());
    if (receipt != RECEIPT_IGNORED)
        route->peer_heard_at = clock_now();
    if (receipt == RECEIPT_FRESH && message->kind == MESSAGE_PLAY)
        route->peer_plays_privately = origin->route == ROUTE_PRIVATE;
    if (receipt == RECEIPT_FRESH)
        set_address(route, origin->from);
    return receipt;
}

void peer_route_tick(PeerRoute *route)
{
    check_lines(route);
    if (stage_of(route) != STAGE_CALLING)
        return;
    g_autoptr(GPtrArray) devices = route->in_room ? NULL : list_devices(route);
    CloseReason verdict = ring_replies_verdict(route->replies, devices ? devices->len : G_MAXUINT);
    if (verdict != CLOSE_NONE)
        duel_close(route->duel, verdict);
}

gint64 peer_route_deadline(const PeerRoute *route)
{
    return stage_of(route) == STAGE_CALLING ? ring_replies_deadline(route->replies)
                                            : route->check_at;
}

static void notice_own_move(PeerRoute *route)
{
    if (peer_route_is_online(route)) {
        if (!duel_is_online(route->duel))
            duel_note_absence(route->duel, clock_now());
        duel_nudge(route->duel, clock_now());
    } else if (stage_of(route) <= STAGE_INVITED && duel_is_online(route->duel) &&
               !duel_state(route->duel)->is_kept) {
        duel_close(route->duel, CLOSE_OFFLINE);
    }
}

static void notice_departure(PeerRoute *route, const PeerEvent *event)
{
    gboolean is_peer = !jid_resource(event->from) || g_strcmp0(event->from, route->address) == 0;
    if (is_peer && event->renamed) {
        set_address(route, event->renamed);
        duel_nudge(route->duel, clock_now());
        return;
    }
    if (!route->in_room && !asks_for_seat(route))
        ring_replies_note_departure(route->replies, event->from);
    Stage stage = stage_of(route);
    if (is_peer)
        duel_lose_peer(route->duel);
    gboolean is_gone = stage == STAGE_CALLING ? !peer_route_peer_is_around(route) : is_peer;
    if (is_gone && !duel_state(route->duel)->is_kept)
        duel_close(route->duel, stage == STAGE_JOINING ? CLOSE_UNCONFIRMED : CLOSE_PEER_LEFT);
}

static gboolean notice_arrival(PeerRoute *route, const PeerEvent *event)
{
    if (route->in_room && g_strcmp0(event->from, route->address) != 0)
        return FALSE;
    ring_replies_note_arrival(route->replies, event->from);
    if (duel_state(route->duel)->is_kept)
        ring_replies_restart(route->replies);
    if (duel_peer_is_heard(route->duel))
        return FALSE;
    duel_nudge(route->duel, clock_now());
    return TRUE;
}

static void notice_bounce(PeerRoute *route)
{
    if (route->in_room)
        duel_nudge(route->duel, clock_now());
    else if (stage_of(route) == STAGE_CALLING && !duel_state(route->duel)->is_kept)
        duel_close(route->duel, CLOSE_UNREACHABLE);
    else if (!account_passes_iq(route->account)) /* Without pings, this is all that we learn. */
        duel_restart_wait(route->duel, clock_now());
}

gboolean peer_route_notice(PeerRoute *route, const PeerEvent *event)
{
    gboolean may_be_back = FALSE;
    if (event->kind == EVENT_SELF)
        notice_own_move(route);
    else if (event->kind == EVENT_BOUNCE)
        notice_bounce(route);
    else if (event->kind == EVENT_DEPARTURE)
        notice_departure(route, event);
    else
        may_be_back = notice_arrival(route, event);
    peer_route_refresh(route);
    return may_be_back;
}
