/* The clock for each click, when a win may be claimed, and when a claim against us is true. */
#include "protocol/duel/internal.h"

/* The two sides saw the last click at slightly different times, on different clocks. */
#define CLAIM_TOLERANCE (10 * DUEL_SECOND)
/* The peer holds our click from before its answer reaches us, which may take some repeats. */
#define ANSWER_DELAY (30 * DUEL_SECOND)

static gint64 move_time(const Duel *duel)
{
    return duel_clock_time(duel) ? duel_clock_time(duel) + DUEL_CLOCK_GRACE : DUEL_MOVE_TIME;
}

static gint64 answer_time(const Duel *duel)
{
    return MIN(move_time(duel), DUEL_ANSWER_TIME);
}

void timing_note_step(Duel *duel, gint64 now)
{
    gint64 *waits = duel->state.waits_from;
    memmove(waits + 1, waits, (DUEL_WAITS - 1) * sizeof *waits);
    waits[0] = now;
}

void timing_note_answer(Duel *duel, gint64 now)
{
    DuelState *state = &duel->state;
    if (state->returned_at <= state->waits_from[0])
        state->waits_from[0] = MAX(state->waits_from[0], now - ANSWER_DELAY);
    state->progress_at = now;
}

static gboolean can_be_absent(const Duel *duel)
{
    return !duel_is_over(duel) && !duel_is_local(duel) &&
           (duel->state.stage == STAGE_STARTED || duel_accept_stands(duel));
}

void timing_note_unknown_absence(Duel *duel, gint64 now)
{
    for (guint i = 0; i < DUEL_WAITS && can_be_absent(duel); i++)
        duel->state.waits_from[i] = MIN(duel->state.waits_from[i], now - DUEL_MOVE_TIME);
}

void duel_restart_wait(Duel *duel, gint64 now)
{
    DuelState *state = &duel->state;
    if (!can_be_absent(duel))
        return;
    /* The clock was set back while we were not running, so we may have been away for any time. */
    if (state->progress_at > now + CLAIM_TOLERANCE) {
        state->progress_at = duel->turn_at = now;
        timing_note_unknown_absence(duel, now);
    }
    state->returned_at = duel->online_at = now;
    duel->dirty = TRUE;
}

void duel_note_absence(Duel *duel, gint64 now)
{
    duel_restart_wait(duel, now);
    if (can_be_absent(duel))
        duel_nudge(duel, now);
}

gboolean duel_allows_claims(const Duel *duel)
{
    return !duel_is_local(duel) && (!duel->state.terms.is_lent || duel_clock_time(duel));
}

gint64 duel_claim_time(const Duel *duel)
{
    if (!duel->online || !duel_is_at_rest(duel) || duel_can_move(duel, duel->state.me) ||
        duel_is_excused(duel, duel_peer(duel)) || !duel_allows_claims(duel))
        return DUEL_NEVER;
    gint64 waiting_since = MAX(duel->state.progress_at, duel->online_at);
    return waiting_since + (duel_awaits_answer(duel) ? answer_time(duel) : move_time(duel));
}

gint64 duel_peer_claim_time(const Duel *duel)
{
    if (!duel_can_move(duel, duel->state.me) || duel_is_excused(duel, duel->state.me) ||
        !duel_allows_claims(duel))
        return DUEL_NEVER;
    return duel->state.progress_at + move_time(duel);
}

gboolean timing_bears_out(const Duel *duel, guint clicks, gint64 now)
{
    const DuelState *state = &duel->state;
    if (clicks > state->resolved || clicks + 1 < state->resolved ||
        duel_is_excused(duel, state->me) || !duel_allows_claims(duel))
        return FALSE;
    gint64 since = state->waits_from[state->count - clicks] - CLAIM_TOLERANCE;
    /* We answer by ourselves, so a click can go unanswered only while we are away. */
    if (duel_mover(duel, clicks) != state->me)
        return state->returned_at >= since + answer_time(duel);
    /* With our click in its hands the peer sees a result that we do not, so it has to have been
     * entitled before the click could reach it. */
    gint64 moved_at =
        duel_awaits_answer(duel) ? MAX(state->waits_from[0], state->returned_at) : now;
    return clicks == state->resolved && moved_at >= since + move_time(duel);
}
