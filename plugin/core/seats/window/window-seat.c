#include "plugin/core/seats/window/window-seat.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/clock.h"
#include "plugin/core/match/status.h"

#define KEY_TURN_NOTED "turn-noted"

typedef enum {
    WINDOW_NONE,
    WINDOW_PARKED, /* the player has put it away */
    WINDOW_OPEN,
} WindowState;

typedef struct {
    Seat seat;
    WindowState window;
    gboolean wants_window;
    gboolean asked_for;
    gboolean is_stuck; /* for want of a disk */

    /* As of the last round. */
    Stage stage;
    guint moves;
    gboolean draw_was_offered;
    gboolean has_shown;
    MatchPhase phase;
    gboolean was_kept;
} WindowSeat;

static void set_window(WindowSeat *self, WindowState window)
{
    const Seat *seat = &self->seat;
    self->asked_for &= self->window != WINDOW_OPEN || window == WINDOW_OPEN;
    self->wants_window &= window != WINDOW_OPEN;
    self->window = window;
    if (window == WINDOW_PARKED)
        match_file_set_flag(seat->file, KEY_TURN_NOTED,
                            duel_can_move(seat->duel, seat_player(seat)));
    match_file_set_flag(seat->file, MATCH_KEY_PARKED, window == WINDOW_PARKED);
}

static gboolean draw_is_offered(const Seat *seat)
{
    return duel_offer_stands(seat->duel, player_other(seat_player(seat)), PROPOSAL_DRAW);
}

/* A board that was put away comes back when the opponent accepts, or takes the game up again. Where
 * nobody can claim, every pause is like an adjournment. */
static void follow_opponent(WindowSeat *self)
{
    const Seat *seat = &self->seat;
    const DuelState *state = duel_state(seat->duel);
    gboolean is_unhurried = !duel_allows_claims(seat->duel);
    gboolean has_begun = self->stage == STAGE_CALLING && state->stage == STAGE_STARTED;
    gboolean plays_on =
        state->count > self->moves && (is_unhurried || state->adjourned_at == (int)self->moves);
    gboolean offers = is_unhurried && draw_is_offered(seat) && !self->draw_was_offered;
    if (self->window == WINDOW_PARKED && (has_begun || plays_on || offers))
        set_window(self, WINDOW_NONE);
    self->stage = state->stage;
    self->moves = state->count;
    self->draw_was_offered = draw_is_offered(seat);
}

static void note(const Seat *seat, const char *line)
{
    PeerKind kind;
    const char *peer = match_file_peer(seat->file, &kind);
    const DuelState *state = duel_state(seat->duel);
    if (!seat->account)
        return;
    /* Until it becomes a game, a challenge to a whole room is the room's news. */
    if (state->terms.open && state->stage != STAGE_STARTED)
        account_note(seat->account, PEER_ROOM, match_file_counterpart(seat->file), line);
    else
        account_note(seat->account, kind, peer, line);
}

static void note_with_title(const Seat *seat, const char *sentence)
{
    g_autofree char *line = status_with_title(match_view(seat->match)->terms.rules, sentence);
    note(seat, line);
}

static void on_ended(WindowSeat *self)
{
    self->wants_window = self->window != WINDOW_OPEN;
    const MatchView *view = match_view(self->seat.match);
    /* The challenger of a watched duel tells the whole room. */
    if (!view->watchable || !view->peer_present)
        note_with_title(&self->seat, view->status);
    g_autofree char *series = status_describe_series_result(view);
    if (series)
        note_with_title(&self->seat, series);
}

/* The conversation gets a line when a challenge is made, and one if no game comes of it. */
static void note_challenge(WindowSeat *self, const MatchView *view)
{
    gboolean is_parked = self->window == WINDOW_PARKED;
    /* A kept challenge is told of again when it rings, and not whenever it is loaded. */
    gboolean is_new = view->phase <= MATCH_INVITED &&
                      (is_parked ? self->was_kept && !view->kept : !self->has_shown);
    gboolean has_closed = view->phase == MATCH_CLOSED && self->phase != MATCH_CLOSED &&
                          self->window != WINDOW_NONE && !view->superseded;
    /* A series calls its own next game, which is no news. */
    gboolean is_routine = view->phase == MATCH_CALLING && view->series.played > 0;
    /* The whole room reads of an open challenge. */
    if (is_new && !view->is_quiet && !is_routine && !duel_state(self->seat.duel)->terms.open) {
        g_autofree char *terms = game_terms_describe(&view->terms);
        g_autofree char *line = g_strdup_printf("%s (%s)", view->status, terms);
        note(&self->seat, game_terms_are_classic(&view->terms) ? view->status : line);
    } else if (has_closed) {
        note_with_title(&self->seat, view->status);
    }
    self->has_shown = TRUE;
    self->phase = view->phase;
    self->was_kept = view->kept;
}

/* A board that was put away stays closed, so the conversation has to say that it is waited for. */
static void note_turn(WindowSeat *self, const MatchView *view)
{
    const Seat *seat = &self->seat;
    if (self->window != WINDOW_PARKED || !view->can_move || !view->has_claims ||
        match_file_get_flag(seat->file, KEY_TURN_NOTED))
        return;
    match_file_set_flag(seat->file, KEY_TURN_NOTED, TRUE);
    g_autofree char *line = g_strdup_printf(
        _("%s has played on, and it is your turn. Challenge them to open the board."),
        view->names[player_other(view->me)]);
    note_with_title(seat, line);
}

static gboolean needs_window(const WindowSeat *self, const MatchView *view)
{
    const Duel *duel = self->seat.duel;
    MatchPhase phase = view_phase_of(duel);
    gboolean is_under_way =
        phase < MATCH_PLAYING ||
        (phase == MATCH_PLAYING && duel_peer_is_heard(duel) && !duel_is_over(duel));
    return !view->is_quiet && (self->wants_window || (self->window == WINDOW_NONE && is_under_way));
}

static void show(Seat *seat)
{
    WindowSeat *self = (WindowSeat *)seat;
    const MatchView *view = match_view(seat->match);
    gboolean is_stuck = match_file_error(seat->file) != NULL;
    self->wants_window |= is_stuck && !self->is_stuck && self->window != WINDOW_OPEN;
    self->is_stuck = is_stuck;
    follow_opponent(self);
    note_challenge(self, view);
    note_turn(self, view);
    if ((seat->policy && seat->policy->no_display) || !needs_window(self, view))
        return;
    set_window(self, WINDOW_OPEN);
    g_signal_emit_by_name(seat->match, "wants-window");
}

static void describe(Seat *seat, MatchView *view)
{
    view->is_ours = TRUE;
    view->asked_for = ((WindowSeat *)seat)->asked_for;
}

static void report(const Seat *seat, SeatStatus *status)
{
    WindowState window = ((const WindowSeat *)seat)->window;
    gboolean is_under_way = view_phase_of(seat->duel) <= MATCH_PLAYING;
    if (window == WINDOW_PARKED) {
        status->attention = ATTENTION_AWAY;
        return;
    }
    status->keeps_awake = status->is_pending = TRUE;
    if (window == WINDOW_OPEN) {
        status->attention = ATTENTION_PRESENT;
        status->activity = ACTIVITY_BUSY | (is_under_way ? ACTIVITY_LIVE : 0);
    }
}

static const SeatKind window_kind = {
    .name = SEAT_KIND_OWNER,
    .describe = describe,
    .show = show,
    .report = report,
    .free = (void (*)(Seat *))g_free,
};

void window_seat_take(Match *match)
{
    WindowSeat *self = g_new0(WindowSeat, 1);
    const Seat *seat = &self->seat;
    match_seat(match, SEAT_OWN, &window_kind, &self->seat);
    const DuelState *state = duel_state(seat->duel);
    if (match_file_get_flag(seat->file, MATCH_KEY_PARKED) || state->is_kept)
        self->window = WINDOW_PARKED;
    self->stage = state->stage;
    self->moves = state->count;
    self->draw_was_offered = draw_is_offered(seat);
    self->phase = view_phase_of(seat->duel);
    g_signal_connect_swapped(match, "ended", G_CALLBACK(on_ended), self);
}

static WindowSeat *window_of(const Match *match)
{
    return match_find_seat(match, SEAT_OWN, &window_kind);
}

void match_want_window(Match *match)
{
    if (window_of(match))
        window_of(match)->wants_window = TRUE;
}

void match_skip_note(Match *match)
{
    if (window_of(match))
        window_of(match)->has_shown = TRUE;
}

void match_ask_for(Match *match)
{
    match_want_window(match);
    if (window_of(match))
        window_of(match)->asked_for = TRUE;
    match_linger(match);
    match_pump(match);
}

void match_wake(Match *match)
{
    WindowSeat *self = window_of(match);
    /* A guest's phone comes and goes all day. */
    if (self && self->window == WINDOW_PARKED && duel_allows_claims(self->seat.duel) &&
        match_phase(match) == MATCH_PLAYING)
        set_window(self, WINDOW_NONE);
    match_linger(match);
    match_pump_soon(match);
}

void match_release(Match *match)
{
    WindowSeat *self = window_of(match);
    MatchPhase phase = match_phase(match);
    if (!self || self->window != WINDOW_OPEN || !match_is_ready_in(match, phase))
        return;
    Duel *duel = self->seat.duel;
    gboolean is_kept =
        phase == MATCH_PLAYING ||
        (phase == MATCH_CALLING && (duel_is_local(duel) || duel_state(duel)->is_kept));
    if (duel_series_goes_on(duel))
        match_file_set_flag(self->seat.file, MATCH_KEY_SERIES_HELD, TRUE);
    if (phase <= MATCH_INVITED && !is_kept)
        duel_close(duel, phase == MATCH_CALLING ? CLOSE_CANCELLED : CLOSE_DECLINED);
    else if (phase == MATCH_JOINING)
        duel_close(duel, CLOSE_UNCONFIRMED);
    else if (phase == MATCH_PLAYING && !duel_state(duel)->terms.is_lent)
        duel_propose(duel, duel_state(duel)->me, PROPOSAL_ADJOURN, clock_now());
    set_window(self, is_kept ? WINDOW_PARKED : WINDOW_NONE);
    match_linger(match);
    match_carry_out(match);
}
