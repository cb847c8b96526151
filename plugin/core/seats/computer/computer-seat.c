#include "plugin/core/seats/computer/computer-seat.h"

#include "plugin/core/clock.h"

#define IDLE_TIME (COMPUTER_IDLE_DAYS * (24 * 60 * DUEL_MINUTE))
#define FOLLOW_UP_SHARE 0.5
#define CLOCK_SHARE 0.25

typedef struct {
    Seat seat;
    ComputerManner manner;
    /* The move that is being prepared: first chosen, then held back until it is due. */
    GCancellable *thinking;
    guint after_moves;
    gint64 due_at;
    int move;
} ComputerSeat;

typedef struct {
    Position position;
    OpponentLevel level;
} Question;

guint computer_pause_ms(const Position *position, guint pace_ms, guint clock, GRand *rand)
{
    double pace = clock ? MIN(pace_ms, clock * 1000 * CLOCK_SHARE) : pace_ms;
    /* A person who may go again has usually seen the next move already. */
    gboolean follows_up = position->last_by == position->standing.turn;
    return (guint)(pace * (follows_up ? FOLLOW_UP_SHARE : 1) * g_rand_double_range(rand, 0.6, 1.4));
}

static void stop_thinking(Seat *seat)
{
    ComputerSeat *self = (ComputerSeat *)seat;
    g_cancellable_cancel(self->thinking);
    g_clear_object(&self->thinking);
    self->move = NO_MOVE;
}

static void choose(GTask *task, void *source, void *data, GCancellable *cancellable)
{
    const Question *question = data;
    g_autoptr(GRand) rand = g_rand_new_with_seed(g_random_int());
    g_task_return_int(task,
                      question->position.rules->choose(&question->position, question->level, rand));
}

static void on_chosen(GObject *source, GAsyncResult *result, void *data)
{
    int move = (int)g_task_propagate_int(G_TASK(result), NULL);
    if (move == NO_MOVE)
        return;
    ComputerSeat *self = data;
    self->move = move;
    match_pump(self->seat.match);
}

static void think(ComputerSeat *self)
{
    const Position *position = duel_position(self->seat.duel);
    if (self->thinking && self->after_moves == position->moves)
        return;
    stop_thinking(&self->seat);
    g_autoptr(GRand) rand = g_rand_new_with_seed(g_random_int());
    self->thinking = g_cancellable_new();
    self->after_moves = position->moves;
    self->due_at =
        clock_now() + computer_pause_ms(position, self->manner.pace_ms,
                                        duel_state(self->seat.duel)->terms.game.clock, rand);
    Question question = {.position = *position, .level = self->manner.level};
    g_autoptr(GTask) task = g_task_new(NULL, self->thinking, on_chosen, self);
    g_task_set_task_data(task, g_memdup2(&question, sizeof question), g_free);
    g_task_run_in_thread(task, choose);
}

static gboolean takes_draw(const Seat *seat)
{
    const Position *position = duel_position(seat->duel);
    return duel_offer_stands(seat->duel, player_other(seat_player(seat)), PROPOSAL_DRAW) &&
           position->rules->takes_draw && position->rules->takes_draw(position);
}

static gint64 gives_up_at(const Seat *seat)
{
    gboolean can_be_left = view_phase_of(seat->duel) == MATCH_PLAYING &&
                           !duel_is_over(seat->duel) && !duel_is_local(seat->duel);
    return can_be_left ? duel_state(seat->duel)->progress_at + IDLE_TIME : DUEL_NEVER;
}

/* TRUE if it has done something. */
static gboolean play(ComputerSeat *self, const MatchView *view)
{
    Seat *seat = &self->seat;
    Player me = seat_player(seat);
    /* A move would end the adjournment, and let us claim against someone who went in peace. */
    gboolean is_resting = view->adjournment == OFFER_AGREED && !view->peer_present;
    gboolean is_on_turn = view->reach == REACH_ONLINE && duel_can_move(seat->duel, me);
    if (is_on_turn && !is_resting)
        think(self);
    else
        stop_thinking(seat);

    if (clock_now() >= gives_up_at(seat))
        duel_resign(seat->duel, me, clock_now());
    else if (view->can_claim && !duel_is_over(seat->duel))
        duel_claim(seat->duel, clock_now());
    else if (is_on_turn && takes_draw(seat))
        duel_propose(seat->duel, me, PROPOSAL_DRAW, clock_now());
    else if (self->move != NO_MOVE && clock_now() >= self->due_at)
        duel_move(seat->duel, me, (guint)self->move, clock_now());
    else
        return FALSE;
    stop_thinking(seat);
    return TRUE;
}

static void show(Seat *seat)
{
    if (play((ComputerSeat *)seat, match_view(seat->match)))
        match_carry_out(seat->match);
}

static void describe(Seat *seat, MatchView *view)
{
    view->is_ours |= seat->place == SEAT_OWN;
}

static void report(const Seat *seat, SeatStatus *status)
{
    const ComputerSeat *self = (const ComputerSeat *)seat;
    if (view_phase_of(seat->duel) > MATCH_PLAYING)
        return;
    gboolean is_quiet =
        duel_state(seat->duel)->terms.is_quiet && duel_state(seat->duel)->stage != STAGE_STARTED;
    status->attention = is_quiet ? ATTENTION_NEAR : ATTENTION_PRESENT;
    /* Only a match that is awake counts the wait that a claim needs. */
    status->is_pending = !duel_is_local(seat->duel) || duel_turn(seat->duel) == seat_player(seat);
    status->keeps_awake = !duel_is_local(seat->duel);
    if (self->thinking || (status->keeps_awake && !is_quiet))
        status->activity = ACTIVITY_BUSY | ACTIVITY_LIVE;
    status->deadline = MIN(gives_up_at(seat), self->move == NO_MOVE ? DUEL_NEVER : self->due_at);
}

static const SeatKind computer_kind = {
    .name = SEAT_KIND_OWNER,
    .describe = describe,
    .show = show,
    .report = report,
    .stop = stop_thinking,
    .free = (void (*)(Seat *))g_free,
};

void computer_seat_take(Match *match, SeatPlace place, const ComputerManner *manner)
{
    ComputerSeat *self = g_new(ComputerSeat, 1);
    *self = (ComputerSeat){.manner = *manner, .move = NO_MOVE};
    match_seat(match, place, &computer_kind, &self->seat);
}
