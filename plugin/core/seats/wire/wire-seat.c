#include "plugin/core/seats/wire/wire-seat.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/match/status.h"
#include "plugin/core/seats/wire/borrowed-seat.h"
#include "plugin/core/seats/wire/onlooker-feed.h"
#include "plugin/core/seats/wire/series-schedule.h"

/* A greeting takes a round trip; only a longer silence is worth a word. */
#define SILENCE_TIME (3 * DUEL_SECOND)

typedef struct {
    Seat seat;
    PeerRoute *route;
    OnlookerFeed *feed;
    SeriesSchedule *schedule;
    gboolean is_stuck; /* for want of a disk */
    gboolean calls_next_game;
    gint64 silent_at; /* when an unheard peer becomes worth a word */
} WireSeat;

static WireParts parts_of(const WireSeat *self)
{
    return (WireParts){self->seat.account, self->seat.duel, self->seat.file, self->route};
}

static GPtrArray *list_lenders(const WireSeat *self)
{
    return self && peer_route_only_chat_reaches(self->route)
               ? lenders_list(self->seat.account, match_file_peer(self->seat.file, NULL))
               : g_ptr_array_new();
}

static void follow_disk(WireSeat *self)
{
    gboolean is_stuck = match_file_error(self->seat.file) != NULL;
    if (is_stuck == self->is_stuck)
        return;
    self->is_stuck = is_stuck;
    if (!is_stuck)
        peer_route_note_absence(self->route);
    peer_route_refresh(self->route);
    match_pump_soon(self->seat.match);
}

static void send_messages(Seat *seat)
{
    WireSeat *self = (WireSeat *)seat;
    follow_disk(self);
    /* The cancel of a challenge that is being replaced has no later chance. */
    gboolean is_closed = duel_state(seat->duel)->stage == STAGE_CLOSED;
    if (!duel_has_message(seat->duel) ||
        !(is_closed || pacer_is_clear(account_pacer(seat->account))))
        return;
    peer_route_send(self->route);
    /* It ran out of reserved counters. */
    if (duel_has_message(seat->duel))
        match_pump_soon(seat->match);
}

static void act(Seat *seat)
{
    WireSeat *self = (WireSeat *)seat;
    peer_route_tick(self->route);
    onlooker_feed_serve(self->feed);
    self->calls_next_game |= series_schedule_tick(self->schedule, match_is_attended(seat->match));
    if (duel_peer_is_heard(seat->duel) || !peer_route_peer_is_around(self->route))
        self->silent_at = DUEL_NEVER;
    else if (self->silent_at == DUEL_NEVER)
        self->silent_at = clock_now() + SILENCE_TIME;
}

static void describe(Seat *seat, MatchView *view)
{
    const WireSeat *self = (WireSeat *)seat;
    gint64 next_game_at = series_schedule_deadline(self->schedule);
    view->next_game_at = next_game_at == DUEL_NEVER ? 0 : next_game_at;
    view->onlookers = onlooker_feed_count(self->feed);
    view->can_claim = peer_route_may_claim(self->route);
    view->no_parlour = peer_route_nobody_rings(self->route);
    view->offers_chat = account_can_say(seat->account) && peer_route_only_chat_reaches(self->route);
    g_autoptr(GPtrArray) lenders = list_lenders(self);
    view->offers_link = lenders->len > 0;
    view->ask_public = peer_route_needs_public(self->route);
    if (view->phase == MATCH_PLAYING && peer_route_is_blocked(self->route)) {
        g_autofree char *trouble = status_describe_close(CLOSE_NO_WAY, TRUE, "");
        view_set_text(&view->trouble, trouble);
    } else if (view->phase == MATCH_PLAYING && view->ask_public) {
        view_set_text(
            &view->trouble,
            _("This room forbids private messages, so the duel can only go on in public."));
    }
}

static char *explain_call(const WireSeat *self, const MatchView *view, const char *name)
{
    if (view->ask_public)
        return g_strdup_printf(
            _("This room forbids private messages, so a duel with %s would be public."), name);
    if (view->phase == MATCH_JOINING)
        return NULL;
    if (view->open_challenge)
        return g_strdup(_("Waiting for someone in the room to accept…"));
    if (view->kept && !peer_route_peer_is_around(self->route))
        return g_strdup_printf(
            _("%s is offline. The challenge is kept, and rings when you are both online."), name);
    return view->no_parlour ? g_strdup_printf(_("%s does not seem to have Parlour."), name) : NULL;
}

static char *explain_absence(const WireSeat *self, const MatchView *view, const char *name)
{
    if (duel_peer_is_heard(self->seat.duel))
        return NULL;
    if (!peer_route_peer_is_around(self->route))
        return g_strdup_printf(view->room ? _("%s is not in the room; the game is kept.")
                                          : _("%s is offline; the game is kept."),
                               name);
    return clock_now() >= self->silent_at
               ? g_strdup_printf(_("Waiting for %s to come back; the game is kept."), name)
               : NULL;
}

static char *explain_close(const DuelState *state, const MatchView *view, const char *name)
{
    if (state->is_kept && state->close_reason == CLOSE_EXPIRED)
        return g_strdup_printf(_("%s did not come online with Parlour within 30 days."), name);
    if (state->terms.open && state->close_reason == CLOSE_TAKEN)
        return g_strdup_printf(_("Someone else accepted the challenge from %s first."), name);
    if (view->room && state->close_reason == CLOSE_PEER_LEFT)
        return g_strdup_printf(_("%s left the room."), name);
    return NULL;
}

static char *explain(Seat *seat, const MatchView *view)
{
    const WireSeat *self = (WireSeat *)seat;
    const char *name = view->names[seat_player(seat)];
    WireParts parts = parts_of(self);
    char *status = match_file_guest(seat->file) ? borrowed_seat_explain(&parts, view) : NULL;
    if (status)
        return status;
    if (view->phase == MATCH_CALLING || view->phase == MATCH_JOINING)
        return explain_call(self, view, name);
    if (view->phase == MATCH_PLAYING)
        return explain_absence(self, view, name);
    return view->phase == MATCH_CLOSED ? explain_close(duel_state(seat->duel), view, name) : NULL;
}

static void show(Seat *seat)
{
    WireSeat *self = (WireSeat *)seat;
    if (!self->calls_next_game)
        return;
    self->calls_next_game = FALSE;
    match_rematch(seat->match);
}

static void report(const Seat *seat, SeatStatus *status)
{
    const WireSeat *self = (const WireSeat *)seat;
    const DuelState *state = duel_state(seat->duel);
    gint64 next_game_at = series_schedule_deadline(self->schedule);
    if (!peer_route_is_online(self->route))
        status->reach = account_is_online(seat->account) && match_file_is_in_room(seat->file)
                            ? REACH_OUT_OF_ROOM
                            : REACH_OFFLINE;
    status->activity = next_game_at != DUEL_NEVER ? ACTIVITY_BUSY : 0;
    status->keeps_awake = state->stage == STAGE_CALLING && !state->is_kept;
    status->deadline = MIN(peer_route_deadline(self->route), onlooker_feed_deadline(self->feed));
    status->deadline = MIN(status->deadline, next_game_at);
    if (self->silent_at > clock_now())
        status->deadline = MIN(status->deadline, self->silent_at);
    if (state->stage <= STAGE_JOINING && state->is_kept)
        status->due_at = state->expires_at;
}

static void notice(Seat *seat, const PeerEvent *event)
{
    if (!event_concerns(event, match_file_counterpart(seat->file))) {
        /* It may be a lender. */
        if (peer_route_only_chat_reaches(((WireSeat *)seat)->route))
            match_pump_soon(seat->match);
        return;
    }
    if (peer_route_notice(((WireSeat *)seat)->route, event))
        match_linger(seat->match);
    match_pump_soon(seat->match);
}

static void wire_seat_free(Seat *seat)
{
    WireSeat *self = (WireSeat *)seat;
    g_free(self->schedule);
    onlooker_feed_free(self->feed);
    peer_route_free(self->route);
    g_free(self);
}

static const SeatKind wire_kind = {
    .name = WIRE_SEAT,
    .send = send_messages,
    .act = act,
    .describe = describe,
    .explain = explain,
    .show = show,
    .report = report,
    .notice = notice,
    .free = wire_seat_free,
};

static WireSeat *take(Match *match)
{
    WireSeat *self = g_new0(WireSeat, 1);
    const Seat *seat = &self->seat;
    match_seat(match, SEAT_PEER, &wire_kind, &self->seat);
    self->route = peer_route_new(seat->account, seat->duel, seat->file);
    WireParts parts = parts_of(self);
    self->feed = onlooker_feed_new(&parts);
    self->schedule = series_schedule_new(&parts);
    self->silent_at = DUEL_NEVER;
    return self;
}

void wire_seat_resume(Match *match)
{
    WireSeat *self = take(match);
    peer_route_note_absence(self->route);
    peer_route_refresh(self->route);
}

void wire_seat_take(Match *match, const char *address, gboolean is_contact)
{
    peer_route_aim(take(match)->route, address, is_contact);
}

/* NULL unless the match is attached and in that phase. */
static WireSeat *wire_in(Match *match, MatchPhase phase)
{
    return match_is_ready_in(match, phase) ? match_find_seat(match, SEAT_PEER, &wire_kind) : NULL;
}

static WireSeat *wire_of(Match *match)
{
    return wire_in(match, match_phase(match));
}

void match_receive(Match *match, const Message *message, const Origin *origin)
{
    if (message->kind == MESSAGE_LIST || message->kind == MESSAGE_WATCH) {
        const WireSeat *asked = match_find_seat(match, SEAT_PEER, &wire_kind);
        if (asked && onlooker_feed_receive(asked->feed, message, origin->from))
            match_pump_soon(match);
        return;
    }
    WireSeat *self = wire_of(match);
    if (!self)
        return;
    WireParts parts = parts_of(self);
    if (borrowed_seat_receive(&parts, message, origin) ||
        peer_route_receive(self->route, message, origin) != RECEIPT_IGNORED ||
        message->kind == MESSAGE_ACCEPT)
        match_linger(match);
    match_pump(match);
}

void wire_seat_offer_link(Match *match, const char *link)
{
    const WireSeat *self = match_find_seat(match, SEAT_PEER, &wire_kind);
    if (self)
        peer_route_set_link(self->route, link);
}

void wire_seat_tell_away(Match *match, const char *link)
{
    const WireSeat *self = match_find_seat(match, SEAT_PEER, &wire_kind);
    if (!self)
        return;
    const DuelState *state = duel_state(self->seat.duel);
    g_autoptr(XmlNode) away = message_new(MESSAGE_AWAY, &state->id);
    attribute_set_number(away, "clicks", state->count);
    xml_set(away, "link", link);
    account_send(self->seat.account, away,
                 match_file_is_in_room(self->seat.file) ? ROUTE_PRIVATE : ROUTE_DIRECT,
                 peer_route_address(self->route));
}

void match_yield(Match *match, Duel *theirs, const Origin *origin)
{
    const WireSeat *self = match_find_seat(match, SEAT_PEER, &wire_kind);
    const DuelState *ours = duel_state(self->seat.duel);
    gboolean watchable = ours->terms.watchable;
    if (match_file_guest(self->seat.file))
        duel_name_guest(theirs, ours->sides[player_other(ours->me)].name);
    match_replace_duel(match, CLOSE_CANCELLED, theirs);
    peer_route_aim(self->route, origin->from, origin->from_contact);
    match_accept(match, watchable);
}

XmlNode *match_sign_challenge(Match *match)
{
    WireSeat *self = wire_in(match, MATCH_CALLING);
    if (!self || !peer_route_room(self->route))
        return NULL;
    match_file_flush(self->seat.file);
    return duel_sign_challenge(self->seat.duel, peer_route_room(self->route)->nick);
}

void match_set_watchable(Match *match, gboolean watchable)
{
    WireSeat *self = wire_in(match, MATCH_CALLING);
    const Terms *terms = &duel_state(match_duel(match))->terms;
    if (self && peer_route_may_speak(self->route) && !terms->is_public &&
        watchable != terms->watchable)
        duel_set_audience(self->seat.duel, watchable, FALSE, clock_now());
    match_carry_out(match);
}

/* Under the same id, an accept of the old terms could be on its way. */
void match_set_terms(Match *match, const GameTerms *terms)
{
    WireSeat *self = wire_in(match, MATCH_CALLING);
    const DuelState *state = duel_state(match_duel(match));
    if (!self || state->terms.is_lent || game_terms_equal(terms, &state->terms.game))
        return;
    Terms next = state->terms;
    next.game = *terms;
    next.series = (Series){0};
    GameId id = chain_new_id();
    Entrant entrant = match_new_entrant(match);
    match_replace_duel(match, CLOSE_CHANGED,
                       duel_new_challenge(&id, state->me, &next, &entrant, clock_now()));
    peer_route_aim(self->route, NULL, FALSE);
    match_carry_out(match);
}

void match_tell_about_parlour(Match *match)
{
    const WireSeat *self = wire_in(match, MATCH_CALLING);
    const MatchView *view = match_view(match);
    if (!self || !view->no_parlour)
        return;
    PeerKind kind;
    const char *peer = match_peer(match, &kind);
    /* Translators: %s is a game, such as "MineField, a Minesweeper duel". */
    g_autofree char *line = g_strdup_printf(
        _("I would like to play %s. For a board of your own, get Parlour, a games plugin for "
          "Gajim, Pidgin and Profanity that also comes with a small chat client."),
        _(view->terms.rules->pitch));
    account_chat(self->seat.account, kind, peer, line);
}

GPtrArray *match_list_lenders(Match *match)
{
    return list_lenders(wire_in(match, MATCH_CALLING));
}

void match_send_link(Match *match, const Lender *lender)
{
    const WireSeat *self = wire_in(match, MATCH_CALLING);
    const MatchView *view = match_view(match);
    if (!self || !view->offers_link)
        return;
    GameId id = chain_new_id();
    Entrant entrant = match_new_entrant(match);
    Duel *duel = duel_new_challenge(&id, PLAYER_A, &(Terms){.game = view->terms, .is_lent = TRUE},
                                    &entrant, clock_now());
    duel_name_guest(duel, view->names[player_other(view->me)]);
    match_replace_duel(match, CLOSE_CANCELLED, duel);
    borrowed_seat_begin(self->seat.file, lender);
    gboolean in_room = jid_resource(lender->address) != NULL;
    wire_seat_take(match, in_room ? lender->address : NULL, !in_room);
    match_carry_out(match);
}

void match_go_public(Match *match)
{
    WireSeat *self = wire_of(match);
    if (self)
        peer_route_go_public(self->route);
    match_carry_out(match);
}

void match_claim(Match *match)
{
    WireSeat *self = wire_in(match, MATCH_PLAYING);
    if (self && peer_route_may_claim(self->route))
        duel_claim(self->seat.duel, clock_now());
    match_carry_out(match);
}

gboolean match_awaits_next_game(const Match *match)
{
    return match_file_get_flag(match_file(match), MATCH_KEY_SERIES_OPEN);
}

void match_call_next_game(Match *match)
{
    if (wire_of(match))
        series_schedule_hurry(wire_of(match)->schedule);
    match_pump(match);
}

void match_hold_series(Match *match)
{
    if (wire_of(match))
        series_schedule_hold(wire_of(match)->schedule);
    match_pump(match);
}

void match_end_series(Match *match)
{
    if (wire_of(match))
        series_schedule_end(wire_of(match)->schedule);
    match_pump_soon(match);
}
