/* Clicks. Every link that we release is bound to its cell here, by play_commit(). */
#include "protocol/duel/internal.h"

void play_commit(Duel *duel, guint cell, gint64 now)
{
    DuelState *state = &duel->state;
    state->cells[state->count++] = (guint8)cell;
    state->progress_at = now;
    timing_note_step(duel, now);
    duel->dirty = TRUE;
    outbox_post(duel, DUE_PLAY, now);
    if (duel_is_by_chat(duel)) {
        state->resolved = state->count;
        state->peer_link = duel->links[duel_peer(duel)][state->count];
    }
}

/* Takes the peer's link for our last click from a list that is at least as long as ours. */
static void resolve_click(Duel *duel, const Progress *theirs, gint64 now)
{
    DuelState *state = &duel->state;
    Player peer = duel_peer(duel);
    state->peer_link = chain_descend(&state->id, peer, &theirs->link, theirs->count - state->count);
    state->resolved = state->count;
    timing_note_answer(duel, now);
    duel->links[peer][state->resolved] = state->peer_link;
    duel->dirty = TRUE;
}

gboolean duel_can_click(const Duel *duel)
{
    return duel_is_at_rest(duel) && !duel_awaits_answer(duel) &&
           duel->field.turn == duel->state.me && !duel_is_guest(duel, duel->state.me);
}

void duel_click(Duel *duel, guint cell, gint64 now)
{
    if (!duel_can_click(duel) || !field_can_open(&duel->field, cell))
        return;
    duel->state.sides[duel->state.me].late_clicks = 0;
    play_commit(duel, cell, now);
}

int duel_pending_cell(const Duel *duel)
{
    gboolean is_pending = duel->field.clicks + 1 == duel->state.count &&
                          duel->field.turn == duel->state.me && !duel_is_over(duel);
    return is_pending ? duel->state.cells[duel->field.clicks] : FIELD_NO_CELL;
}

static Fault check_list(const Duel *duel, const Message *message)
{
    const DuelState *state = &duel->state;
    const Progress *theirs = &message->progress;
    if (!progress_is_proven(theirs, &state->id, message->by, &state->sides[message->by].commitment))
        return FAULT_LINK;
    if (!progress_agrees(theirs, state->cells, state->count))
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
         kept.progress.count >= message->progress.count))
        return;
    xml_free(duel->state.proof);
    duel->state.proof = xml_copy(message->element);
    /* The signature covers neither of these, and we pass the rest on. */
    g_ptr_array_set_size(duel->state.proof->children, 0);
    g_string_truncate(duel->state.proof->text, 0);
}

gboolean play_absorb(Duel *duel, const Message *message, gint64 now)
{
    Fault fault = check_list(duel, message);
    if (fault != FAULT_NONE) {
        ending_accuse(duel, fault, now);
        return FALSE;
    }
    if (duel_awaits_answer(duel) && message->progress.count >= duel->state.count)
        resolve_click(duel, &message->progress, now);
    keep_proof(duel, message);
    return TRUE;
}

static void judge_click(Duel *duel, const Progress *theirs, gint64 now)
{
    guint cell = theirs->cells[theirs->count - 1];
    if (duel->field.turn == duel->state.me) {
        ending_accuse(duel, FAULT_TURN, now);
    } else if (!field_can_open(&duel->field, cell)) {
        ending_accuse(duel, FAULT_CELL, now);
    } else {
        play_commit(duel, cell, now);
        resolve_click(duel, theirs, now);
    }
}

void play_judge(Duel *duel, const Message *message, gint64 now)
{
    const DuelState *state = &duel->state;
    const Progress *theirs = &message->progress;
    gboolean is_new = theirs->count > state->count;
    gboolean is_repeat = theirs->count == state->count && state->count > 0 &&
                         duel->field.last_by == duel_peer(duel) && !duel->limit_reached;
    if (!is_new && !is_repeat)
        return;
    if (is_new && !duel_is_over(duel))
        duel->state.sides[message->by].late_clicks = message->late_clicks;
    if (duel_is_over(duel))
        duel->due |= DUE_END;
    else if (is_new)
        judge_click(duel, theirs, now);
    else
        duel->due |= DUE_PLAY;
}
