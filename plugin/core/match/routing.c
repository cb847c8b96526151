#include "plugin/core/match/routing.h"

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/match/ringing.h"
#include "plugin/core/pinger.h"

#define KEY_SEES_PRESENCE "sees-presence"
#define KEY_PUBLIC_ALLOWED "public-allowed"

struct Routing {
    Account *account;
    Duel *duel;
    Storing *storing;
    Ringing *ringing;
    char *counterpart;
    char *address;
    gboolean in_room;
    gboolean has_probed;
    gboolean is_cut_off; /* our pings go unanswered */
    gboolean is_parted;  /* so do those of the peer's server */
    gboolean peer_plays_privately;
    gint64 peer_heard_at;
    gint64 check_at;
};

Routing *routing_new(Account *account, Duel *duel, Storing *storing)
{
    Routing *routing = g_new0(Routing, 1);
    *routing = (Routing){
        .account = account,
        .duel = duel,
        .storing = storing,
        .ringing = ringing_new(),
        .check_at = DUEL_NEVER,
        .counterpart = storing_get_text(storing, MATCH_KEY_COUNTERPART),
        .address = storing_get_text(storing, MATCH_KEY_ADDRESS),
        .in_room = storing_get_flag(storing, MATCH_KEY_IN_ROOM),
    };
    return routing;
}

void routing_free(Routing *routing)
{
    ringing_free(routing->ringing);
    g_free(routing->counterpart);
    g_free(routing->address);
    g_free(routing);
}

static Stage stage_of(const Routing *routing)
{
    return duel_state(routing->duel)->stage;
}

const char *routing_counterpart(const Routing *routing)
{
    return routing->counterpart;
}

const char *routing_address(const Routing *routing)
{
    return routing->address;
}

const char *routing_peer(const Routing *routing, PeerKind *kind)
{
    gboolean is_occupant = routing->in_room && routing->address;
    if (kind)
        *kind = is_occupant ? PEER_OCCUPANT : routing->in_room ? PEER_ROOM : PEER_CONTACT;
    return is_occupant ? routing->address : routing->counterpart;
}

gboolean routing_is_in_room(const Routing *routing)
{
    return routing->in_room;
}

const Membership *routing_room(const Routing *routing)
{
    return routing->in_room ? account_room(routing->account, routing->counterpart) : NULL;
}

gboolean routing_may_speak(const Routing *routing)
{
    const Membership *room = routing_room(routing);
    return room && membership_may_speak(room);
}

gboolean routing_owes_snapshots(const Routing *routing)
{
    gboolean is_left_to_peer =
        duel_state(routing->duel)->me == PLAYER_B && routing->peer_plays_privately &&
        !duel_is_over(routing->duel) && routing_peer_is_around(routing) &&
        !presence_is_visitor(account_presence(routing->account), routing->address);
    return !is_left_to_peer && account_spares_room(routing->account, routing->counterpart);
}

gboolean routing_is_online(const Routing *routing)
{
    return account_is_online(routing->account) && (!routing->in_room || routing_room(routing)) &&
           !routing->is_cut_off;
}

static const char *own_line(const Routing *routing)
{
    return routing->in_room ? routing->counterpart : server_of(account_address(routing->account));
}

/* A room does not tell an occupant's server, and stands in for it. */
static const char *peer_line(const Routing *routing)
{
    return routing->in_room ? routing->counterpart : server_of(routing->counterpart);
}

gboolean routing_may_claim(const Routing *routing)
{
    gint64 claim_at = duel_claim_time(routing->duel);
    return clock_now() >= claim_at && !routing->is_parted &&
           account_line_is_heard(routing->account, peer_line(routing), claim_at);
}

gboolean routing_peer_is_around(const Routing *routing)
{
    const Presence *presence = account_presence(routing->account);
    if (routing->in_room)
        return !routing->address || presence_has(presence, routing->address);
    return !storing_get_flag(routing->storing, KEY_SEES_PRESENCE) ||
           presence_has_any(presence, routing->counterpart);
}

static gboolean is_meant_for_room(const Routing *routing, const Membership *room)
{
    const DuelState *state = duel_state(routing->duel);
    if (state->terms.is_public || storing_get_flag(routing->storing, KEY_PUBLIC_ALLOWED))
        return TRUE;
    if (state->terms.open && !routing->address)
        return TRUE;
    /* Both have agreed to be watched by now, so there is nothing to ask. */
    return state->terms.watchable && (state->stage == STAGE_STARTED ||
                                      (state->stage == STAGE_JOINING && room->forbids_private));
}

gboolean routing_is_blocked(const Routing *routing)
{
    const Membership *room = routing_room(routing);
    const DuelState *state = duel_state(routing->duel);
    if (!room)
        return FALSE;
    gboolean has_no_private_way = room->forbids_private || !routing->address ||
                                  (state->terms.is_public && state->stage <= STAGE_JOINING);
    return has_no_private_way &&
           (!membership_may_speak(room) ||
            presence_is_visitor(account_presence(routing->account), routing->address));
}

gboolean routing_needs_public(const Routing *routing)
{
    const Membership *room = routing_room(routing);
    return room && room->forbids_private && !duel_is_by_chat(routing->duel) &&
           !is_meant_for_room(routing, room) && !routing_is_blocked(routing) &&
           stage_of(routing) != STAGE_INVITED && stage_of(routing) != STAGE_CLOSED &&
           !duel_is_finished(routing->duel);
}

static gboolean is_ringing_one(const Routing *routing)
{
    return stage_of(routing) == STAGE_CALLING && !duel_state(routing->duel)->terms.open &&
           !duel_is_by_chat(routing->duel) && !routing_needs_public(routing) &&
           !storing_error(routing->storing);
}

gboolean routing_nobody_rings(const Routing *routing)
{
    return is_ringing_one(routing) && ringing_is_silent(routing->ringing) &&
           routing_peer_is_around(routing);
}

gboolean routing_only_chat_reaches(const Routing *routing)
{
    gboolean is_offline = duel_state(routing->duel)->is_kept && !routing_peer_is_around(routing);
    return is_ringing_one(routing) && !duel_state(routing->duel)->terms.is_public &&
           (is_offline || ringing_is_silent(routing->ringing));
}

/* Noted once: later the nick may be somebody else's. */
static void note_real_address(Routing *routing)
{
    if (!routing->in_room || !routing->address)
        return;
    const char *real = presence_real_address(account_presence(routing->account), routing->address);
    g_autofree char *noted = storing_get_text(routing->storing, MATCH_KEY_REAL_ADDRESS);
    if (real && !noted)
        storing_set_text(routing->storing, MATCH_KEY_REAL_ADDRESS, real);
}

static void set_address(Routing *routing, const char *address)
{
    if (g_strcmp0(routing->address, address) == 0)
        return;
    g_free(routing->address);
    routing->address = g_strdup(address);
    storing_set_text(routing->storing, MATCH_KEY_ADDRESS, address);
    note_real_address(routing);
    duel_set_peer_around(routing->duel, routing_peer_is_around(routing));
}

void routing_refresh(Routing *routing)
{
    if (!routing->in_room &&
        presence_has_any(account_presence(routing->account), routing->counterpart))
        storing_set_flag(routing->storing, KEY_SEES_PRESENCE, TRUE);
    duel_set_peer_around(routing->duel, routing_peer_is_around(routing));
    /* Unable to store, we are as silent as when offline, and the wait is not the peer's fault. */
    duel_set_online(routing->duel, routing_is_online(routing) && !storing_error(routing->storing),
                    clock_now());
    const DuelState *state = duel_state(routing->duel);
    gboolean needs_voice = state->terms.open && state->calling;
    if (routing_is_blocked(routing))
        duel_close(routing->duel, needs_voice && !routing_room(routing)->forbids_private
                                      ? CLOSE_NO_VOICE
                                      : CLOSE_NO_WAY);
}

void routing_aim(Routing *routing, gboolean in_room, const char *address, gboolean is_contact)
{
    routing->in_room = in_room;
    storing_set_flag(routing->storing, MATCH_KEY_IN_ROOM, in_room);
    gboolean would_see = !in_room && account_sees_presence(routing->account, routing->counterpart);
    if (is_contact || would_see)
        storing_set_flag(routing->storing, KEY_SEES_PRESENCE, TRUE);
    ringing_restart(routing->ringing);
    if (address)
        set_address(routing, address);
    if (!in_room && !duel_is_by_chat(routing->duel) && !routing_peer_is_around(routing))
        duel_set_kept(routing->duel, TRUE, clock_now());
    routing_refresh(routing);
}

void routing_note_absence(Routing *routing)
{
    duel_note_absence(routing->duel, clock_now());
    ringing_restart(routing->ringing);
}

void routing_go_public(Routing *routing)
{
    if (!routing_needs_public(routing))
        return;
    storing_set_flag(routing->storing, KEY_PUBLIC_ALLOWED, TRUE);
    ringing_restart(routing->ringing);
    duel_set_audience(routing->duel, TRUE, TRUE, clock_now());
    duel_nudge(routing->duel, clock_now());
}

/* Onlookers learn of clicks from snapshots. These they must hear from the player who says them. */
static gboolean concerns_everyone(const XmlNode *element)
{
    MessageKind kind = message_kind(element);
    return kind == MESSAGE_END || attribute_flag(element, "withdrawn") ||
           (kind == MESSAGE_OFFER && xml_is(element, "of", "adjourn"));
}

static void send_in_room(Routing *routing, const Membership *room, const XmlNode *element)
{
    MessageKind kind = message_kind(element);
    gboolean is_open = duel_state(routing->duel)->terms.open;
    if (kind == MESSAGE_CANCEL && stage_of(routing) != STAGE_CLOSED && !is_open)
        return;
    gboolean to_room = membership_may_speak(room) &&
                       (is_meant_for_room(routing, room) || (kind == MESSAGE_CANCEL && is_open));
    gboolean has_private_way = !room->forbids_private && routing->address;
    gboolean takes_short_cut = to_room && has_private_way && kind != MESSAGE_CHALLENGE &&
                               kind != MESSAGE_CANCEL &&
                               account_spares_room(routing->account, routing->counterpart);
    if (has_private_way && (!to_room || takes_short_cut))
        account_send(routing->account, element, ROUTE_PRIVATE, routing->address);
    if (takes_short_cut)
        to_room = concerns_everyone(element);
    /* The peer may be back under another nick. A greeting shows nothing of the game. */
    gboolean is_search = kind == MESSAGE_HERE && !duel_peer_is_heard(routing->duel);
    if (to_room || (is_search && membership_may_speak(room)))
        account_send(routing->account, element, ROUTE_ROOM, routing->counterpart);
}

static GPtrArray *list_devices(const Routing *routing)
{
    return presence_list(account_presence(routing->account), routing->counterpart);
}

static void send_to_every_device(Routing *routing, const XmlNode *element)
{
    const char *known = routing->address;
    g_autoptr(GPtrArray) devices = list_devices(routing);
    if (devices->len == 0) {
        g_ptr_array_add(devices, g_strdup(routing->counterpart));
        /* Loaded into a client that was already online, we have missed everyone's presence. To
         * anybody who does not share theirs, a probe would cancel our contact request. */
        if (!routing->has_probed && storing_get_flag(routing->storing, KEY_SEES_PRESENCE))
            pacer_send(account_pacer(routing->account), stanza_probe(routing->counterpart));
        routing->has_probed = TRUE;
    }
    if (known && !g_ptr_array_find_with_equal_func(devices, known, g_str_equal, NULL))
        g_ptr_array_add(devices, g_strdup(known));
    ringing_correct(routing->ringing, devices);
    for (guint i = 0; i < devices->len; i++) {
        /* The device that won needs no cancel. */
        if (message_kind(element) != MESSAGE_CANCEL || g_strcmp0(devices->pdata[i], known) != 0)
            account_send(routing->account, element, ROUTE_DIRECT, devices->pdata[i]);
    }
}

void routing_send(Routing *routing)
{
    const Membership *room = routing_room(routing);
    const char *nick = room ? room->nick : NULL;
    const char *to = room && routing->address ? jid_resource(routing->address) : NULL;
    for (XmlNode *element; (element = duel_next_message(routing->duel, nick, to, clock_now()));) {
        if (room)
            send_in_room(routing, room, element);
        else if (message_kind(element) == MESSAGE_CANCEL || !duel_peer_is_heard(routing->duel) ||
                 !routing->address)
            send_to_every_device(routing, element);
        else
            account_send(routing->account, element, ROUTE_DIRECT, routing->address);
        xml_free(element);
    }
}

/* A player who thinks in peace needs no pings. One whose peer repeats itself may not be heard. */
static gboolean needs_pings(const Routing *routing)
{
    return routing->is_cut_off || routing->is_parted || routing->in_room ||
           duel_claim_time(routing->duel) != DUEL_NEVER ||
           clock_now() < routing->peer_heard_at + PING_INTERVAL + PING_TIMEOUT;
}

/* Time counts as waiting only while we are truly connected, and can reach the peer's server. */
static void check_lines(Routing *routing)
{
    Duel *duel = routing->duel;
    Account *account = routing->account;
    gboolean matters = stage_of(routing) == STAGE_STARTED && !duel_is_over(duel) &&
                       !duel_is_by_chat(duel) && needs_pings(routing);
    routing->check_at = DUEL_NEVER;
    if (matters) {
        gint64 own_check_at = account_check_line(account, own_line(routing), DUEL_NEVER);
        gint64 peer_check_at =
            account_check_line(account, peer_line(routing), duel_claim_time(duel));
        routing->check_at = MIN(own_check_at, peer_check_at);
    }
    gboolean is_cut_off = matters && account_line_is_cut(account, own_line(routing));
    gboolean is_parted = matters && account_line_is_cut(account, peer_line(routing));
    if ((routing->is_cut_off && !is_cut_off) || (routing->is_parted && !is_parted))
        duel_note_absence(duel, clock_now());
    routing->is_parted = is_parted;
    if (is_cut_off == routing->is_cut_off)
        return;
    routing->is_cut_off = is_cut_off;
    routing_refresh(routing);
}

static gboolean may_be_peer(const Routing *routing, const Origin *origin)
{
    if (!g_str_equal(origin->bare, routing->counterpart) ||
        routing->in_room != (origin->route != ROUTE_DIRECT))
        return FALSE;
    /* Until a key is agreed on, only the nick says who may answer. */
    gboolean needs_nick =
        routing->in_room && routing->address && stage_of(routing) == STAGE_CALLING;
    return !needs_nick || g_str_equal(origin->from, routing->address);
}

Receipt routing_receive(Routing *routing, const Message *message, const Origin *origin)
{
    if (!may_be_peer(routing, origin))
        return RECEIPT_IGNORED;
    if (message->kind == MESSAGE_RINGING || message->kind == MESSAGE_DECLINE) {
        if (stage_of(routing) == STAGE_CALLING && !duel_state(routing->duel)->terms.open)
            ringing_hear(routing->ringing, message, origin->from);
        if (message->kind == MESSAGE_RINGING)
            duel_set_kept(routing->duel, FALSE, clock_now());
        return RECEIPT_IGNORED;
    }
    /* What was held up comes before the answer to a ping, and a claim may be among it. */
    check_lines(routing);
    if (message->kind == MESSAGE_END && (routing->is_cut_off || routing->is_parted))
        duel_restart_wait(routing->duel, clock_now());
    Receipt receipt = duel_receive(routing->duel, message, clock_now());
    if (receipt != RECEIPT_IGNORED)
        routing->peer_heard_at = clock_now();
    if (receipt == RECEIPT_FRESH && message->kind == MESSAGE_PLAY)
        routing->peer_plays_privately = origin->route == ROUTE_PRIVATE;
    if (receipt == RECEIPT_FRESH)
        set_address(routing, origin->from);
    return receipt;
}

void routing_tick(Routing *routing)
{
    check_lines(routing);
    if (stage_of(routing) != STAGE_CALLING || duel_is_by_chat(routing->duel))
        return;
    g_autoptr(GPtrArray) devices = routing->in_room ? NULL : list_devices(routing);
    CloseReason verdict = ringing_verdict(routing->ringing, devices ? devices->len : G_MAXUINT);
    if (verdict != CLOSE_NONE)
        duel_close(routing->duel, verdict);
}

gint64 routing_deadline(const Routing *routing)
{
    return stage_of(routing) == STAGE_CALLING ? ringing_deadline(routing->ringing)
                                              : routing->check_at;
}

static void notice_own_move(Routing *routing)
{
    if (routing_is_online(routing)) {
        if (!duel_is_online(routing->duel))
            duel_note_absence(routing->duel, clock_now());
        duel_nudge(routing->duel, clock_now());
    } else if (stage_of(routing) <= STAGE_INVITED && duel_is_online(routing->duel) &&
               !duel_state(routing->duel)->is_kept) {
        duel_close(routing->duel, CLOSE_OFFLINE);
    }
}

static void notice_departure(Routing *routing, const News *news)
{
    gboolean is_peer = !jid_resource(news->from) || g_strcmp0(news->from, routing->address) == 0;
    if (is_peer && news->renamed) {
        set_address(routing, news->renamed);
        duel_nudge(routing->duel, clock_now());
        return;
    }
    if (!routing->in_room)
        ringing_note_departure(routing->ringing, news->from);
    Stage stage = stage_of(routing);
    if (is_peer)
        duel_lose_peer(routing->duel);
    gboolean is_gone = stage == STAGE_CALLING ? !routing_peer_is_around(routing) : is_peer;
    if (is_gone && !duel_state(routing->duel)->is_kept)
        duel_close(routing->duel, stage == STAGE_JOINING ? CLOSE_UNCONFIRMED : CLOSE_PEER_LEFT);
}

static gboolean notice_arrival(Routing *routing, const News *news)
{
    if (routing->in_room && g_strcmp0(news->from, routing->address) != 0)
        return FALSE;
    ringing_note_arrival(routing->ringing, news->from);
    if (duel_state(routing->duel)->is_kept)
        ringing_restart(routing->ringing);
    if (duel_peer_is_heard(routing->duel))
        return FALSE;
    duel_nudge(routing->duel, clock_now());
    return TRUE;
}

static void notice_bounce(Routing *routing)
{
    if (routing->in_room)
        duel_nudge(routing->duel, clock_now());
    else if (stage_of(routing) == STAGE_CALLING && !duel_state(routing->duel)->is_kept)
        duel_close(routing->duel, CLOSE_UNREACHABLE);
    else if (!account_passes_iq(routing->account)) /* Without pings, this is all that we learn. */
        duel_restart_wait(routing->duel, clock_now());
}

gboolean routing_notice(Routing *routing, const News *news)
{
    gboolean may_be_back = FALSE;
    /* Coming and going ends nothing by chat: only a new nick matters. */
    if (duel_is_by_chat(routing->duel) && !news->renamed)
        may_be_back = FALSE;
    else if (news->kind == NEWS_SELF)
        notice_own_move(routing);
    else if (news->kind == NEWS_BOUNCE)
        notice_bounce(routing);
    else if (news->kind == NEWS_DEPARTURE)
        notice_departure(routing, news);
    else
        may_be_back = notice_arrival(routing, news);
    routing_refresh(routing);
    return may_be_back;
}
