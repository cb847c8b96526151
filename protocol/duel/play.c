/* Moves. Every link that we release is bound to its move here, by commit(). */
#include "protocol/duel/internal.h"

static void commit(Duel *duel, Move move, gint64 now)
{
    DuelState *state = &duel->state;
    duel->game.moves[state->count++] = move;
    state->progress_at = now;
    timing_note_step(duel, now);
    duel->dirty = TRUE;
    outbox_post(duel, DUE_PLAY, now);
    if (duel_is_local(duel))
        duel_resolve(duel, &duel->game.links[duel_peer(duel)][state->count]);
}

/* Takes the peer's link for our last move from a list that is at least as long as ours. */
static void resolve(Duel *duel, const Progress *theirs, gint64 now)
{
    Link link = chain_descend(&duel->state.id, duel_peer(duel), &theirs->link,
                              theirs->count - duel->state.count);
    duel_resolve(duel, &link);
    timing_note_answer(duel, now);
}

void duel_move(Duel *duel, Player by, guint move, gint64 now)
{
    if (!duel_can_move(duel, by) || !position_allows(&duel->game.position, move))
        return;
    duel->state.sides[by].late_clicks = 0;
    commit(duel, (Move)move, now);
}

void duel_run_clock(Duel *duel, gint64 now)
{
    Player me = duel->state.me;
    if (!duel_can_move(duel, me) || now < duel_clock_end(duel))
        return;
    /* The link is random, and is given away with this move in any case. */
    guint32 random = 0;
    memcpy(&random, duel->game.links[me][duel->state.count + 1].bytes, sizeof random);
    if (++duel->state.sides[me].late_clicks < DUEL_LATE_CLICKS)
        commit(duel, position_random_move(&duel->game.position, random), now);
    else
        duel_resign(duel, me, now);
}

static Fault check_list(const Duel *duel, const Message *message, const Progress *theirs)
{
    const DuelState *state = &duel->state;
    if (!progress_is_proven(theirs, &state->id, message->by, &state->sides[message->by].commitment))
        return FAULT_LINK;
    if (!progress_agrees(theirs, duel->game.moves, state->count))
        return FAULT_HISTORY;
    /* Only a move goes past our list, and by one: a second would need a link that we still hold. */
    guint longest = state->count + (message->kind == MESSAGE_PLAY ? 1 : 0);
    return theirs->count > longest ? FAULT_HISTORY : FAULT_NONE;
}

static void keep_proof(Duel *duel, const Message *message)
{
    Message kept;
    if (!duel->state.terms.watchable ||
        (duel->state.proof && message_read(duel->state.proof, &kept) &&
         kept.cells_size >= message->cells_size))
        return;
    xml_free(duel->state.proof);
    duel->state.proof = xml_copy(message->element);
    /* The signature covers neither of these, and we pass the rest on. */
    g_ptr_array_set_size(duel->state.proof->children, 0);
    g_string_truncate(duel->state.proof->text, 0);
}

gboolean play_absorb(Duel *duel, const Message *message, gint64 now)
{
    Progress theirs = message_progress(message, duel->state.terms.game.rules);
    Fault fault = check_list(duel, message, &theirs);
    if (fault != FAULT_NONE) {
        ending_accuse(duel, fault, now);
        return FALSE;
    }
    if (duel_awaits_answer(duel) && theirs.count >= duel->state.count)
        resolve(duel, &theirs, now);
    keep_proof(duel, message);
    return TRUE;
}

static void judge_move(Duel *duel, const Progress *theirs, gint64 now)
{
    Move move = theirs->moves[theirs->count - 1];
    if (duel_turn(duel) == duel->state.me) {
        ending_accuse(duel, FAULT_TURN, now);
    } else if (!position_allows(&duel->game.position, move)) {
        ending_accuse(duel, FAULT_CELL, now);
    } else {
        commit(duel, move, now);
        resolve(duel, theirs, now);
    }
}

void play_judge(Duel *duel, const Message *message, gint64 now)
{
    const DuelState *state = &duel->state;
    Progress said = message_progress(message, state->terms.game.rules);
    const Progress *theirs = &said;
    gboolean is_new = theirs->count > state->count;
    gboolean is_repeat = theirs->count == state->count && state->count > 0 &&
                         duel->game.position.last_by == duel_peer(duel) && !duel->game.is_stuck;
    if (!is_new && !is_repeat)
        return;
    if (is_new && !duel_is_over(duel))
        duel->state.sides[message->by].late_clicks = message->late_clicks;
    if (duel_is_over(duel))
        duel->due |= DUE_END;
    else if (is_new)
        judge_move(duel, theirs, now);
    else
        duel->due |= DUE_PLAY;
}
