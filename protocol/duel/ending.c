/* Offers, resignations, claims and accusations, ours and the peer's. */
#include "protocol/duel/internal.h"

#include "protocol/outcome.h"

/* The two sides saw the last click at slightly different times, on different clocks. */
#define CLAIM_TOLERANCE (10 * DUEL_SECOND)

const char *const proposal_names[PROPOSALS] = {
    [PROPOSAL_DRAW] = "draw",
    [PROPOSAL_ADJOURN] = "adjourn",
};

const char *const fault_names[FAULTS] = {
    [FAULT_NONE] = "none",     [FAULT_LINK] = "link", [FAULT_HISTORY] = "history",
    [FAULT_TURN] = "turn",     [FAULT_CELL] = "cell", [FAULT_DRAW] = "draw",
    [FAULT_ENDING] = "ending",
};

gboolean duel_is_over(const Duel *duel)
{
    return duel->state.declared[PLAYER_A] != ENDING_NONE ||
           duel->state.declared[PLAYER_B] != ENDING_NONE;
}

gboolean duel_is_finished(const Duel *duel)
{
    return duel_is_over(duel) && !duel_wants_deal(duel, NULL);
}

gboolean duel_is_settled(const Duel *duel)
{
    const DuelState *state = &duel->state;
    gboolean is_peers_own = state->declared[state->me] == ENDING_NONE && !duel_is_by_chat(duel);
    return state->stage == STAGE_CLOSED ||
           (duel_is_over(duel) && (is_peers_own || state->end_acked));
}

Outcome duel_outcome(const Duel *duel)
{
    Outcome outcome = outcome_resolve(&duel->field, duel->limit_reached, duel->state.declared);
    if (outcome.disputed) {
        /* Otherwise a false claim would be a way out of a lost game. */
        outcome.winner = duel->state.me;
        outcome.ending = duel->state.declared[duel->state.me];
    }
    return outcome;
}

void ending_declare(Duel *duel, Ending ending, gint64 now)
{
    if (duel_is_over(duel))
        return;
    duel->state.declared[duel->state.me] = ending;
    duel->state.progress_at = now;
    duel->dirty = TRUE;
    outbox_post(duel, DUE_END, now);
}

void ending_accuse(Duel *duel, Fault fault, gint64 now)
{
    if (!duel_is_over(duel))
        duel->state.fault = fault;
    ending_declare(duel, ENDING_FAULT, now);
}

void duel_resign(Duel *duel, gint64 now)
{
    if (duel->state.stage == STAGE_STARTED)
        ending_declare(duel, ENDING_RESIGN, now);
}

gboolean duel_can_propose(const Duel *duel)
{
    return duel_is_at_rest(duel) && !duel_awaits_answer(duel);
}

gboolean duel_offer_stands(const Duel *duel, Player by, Proposal proposal)
{
    return duel->state.sides[by].offered_at[proposal] == (int)duel->state.count &&
           !duel_is_over(duel);
}

void ending_seek_agreement(Duel *duel, Proposal proposal, gint64 now)
{
    if (!duel_offer_stands(duel, PLAYER_A, proposal) ||
        !duel_offer_stands(duel, PLAYER_B, proposal))
        return;
    if (proposal == PROPOSAL_ADJOURN)
        duel->state.adjourned_at = (int)duel->state.count;
    else if (duel_can_click(duel) || duel_is_by_chat(duel))
        /* Only the side on turn seals a draw: the other may have seen the next result. */
        ending_declare(duel, ENDING_DRAW, now);
}

void duel_propose(Duel *duel, Proposal proposal, gint64 now)
{
    DuelState *state = &duel->state;
    if (!duel_can_propose(duel) || duel_offer_stands(duel, state->me, proposal) ||
        (proposal == PROPOSAL_ADJOURN && duel_is_by_chat(duel)))
        return;
    state->sides[state->me].offered_at[proposal] = (int)state->count;
    duel->offer_acked[proposal] = FALSE;
    duel->dirty = TRUE;
    ending_seek_agreement(duel, proposal, now);
    outbox_post(duel, outbox_owed(duel), now);
}

void ending_receive_offer(Duel *duel, const Message *message, gint64 now)
{
    guint64 clicks = 0;
    if (!attribute_get_number(message->element, "clicks", FIELD_MAX_CELLS, &clicks) ||
        clicks != duel->state.count || duel_is_over(duel))
        return;
    for (Proposal proposal = 0; proposal < PROPOSALS; proposal++) {
        if (!xml_is(message->element, "of", proposal_names[proposal]))
            continue;
        duel->dirty |= !duel_offer_stands(duel, message->by, proposal);
        duel->state.sides[message->by].offered_at[proposal] = (int)clicks;
        duel->due |= proposal == PROPOSAL_DRAW ? DUE_ACK_DRAW : DUE_ACK_ADJOURN;
        ending_seek_agreement(duel, proposal, now);
    }
}

gboolean duel_is_excused(const Duel *duel, Player player)
{
    if (duel->state.adjourned_at == DUEL_NOT_OFFERED)
        return FALSE;
    /* Answers are automatic, so only a click shows that the player is back. */
    for (guint click = (guint)duel->state.adjourned_at; click < duel->state.count; click++) {
        if ((click < duel->field.clicks ? duel->clicked_by[click] : duel->field.turn) == player)
            return FALSE;
    }
    return TRUE;
}

gint64 duel_claim_time(const Duel *duel)
{
    if (!duel->online || !duel_is_at_rest(duel) || duel_can_click(duel) ||
        duel_is_excused(duel, duel_peer(duel)) || duel_is_by_chat(duel))
        return DUEL_NEVER;
    gint64 waiting_since = MAX(duel->state.progress_at, duel->online_at);
    return waiting_since + (duel_awaits_answer(duel) ? DUEL_ANSWER_TIME : DUEL_MOVE_TIME);
}

void duel_claim(Duel *duel, gint64 now)
{
    if (now >= duel_claim_time(duel))
        ending_declare(duel, ENDING_CLAIM, now);
}

static gboolean claim_is_borne_out(const Duel *duel, guint clicks, gint64 now)
{
    const DuelState *state = &duel->state;
    /* With our click in its hands, the peer has seen a result that we have not. */
    if (duel_awaits_answer(duel) || duel_is_excused(duel, state->me))
        return FALSE;
    if (clicks == state->count && duel->field.turn == state->me)
        return now - state->progress_at >= DUEL_MOVE_TIME - CLAIM_TOLERANCE;
    /* We answer by ourselves, so a click can go unanswered only while we are away. */
    gboolean may_have_clicked = clicks == state->count || (clicks + 1 == state->count &&
                                                           duel->field.last_by == duel_peer(duel));
    return may_have_clicked &&
           state->returned_at - state->progress_at >= DUEL_ANSWER_TIME - CLAIM_TOLERANCE;
}

static gboolean draw_was_offered(const Duel *duel, guint clicks)
{
    const DuelState *state = &duel->state;
    return clicks == state->count && duel->field.turn == duel_peer(duel) &&
           state->sides[state->me].offered_at[PROPOSAL_DRAW] == (int)clicks;
}

/* What to hold the peer to. Where that is not what it said, our own notice says why. */
static Ending weigh_notice(Duel *duel, Ending ending, guint clicks, gint64 now)
{
    switch (ending) {
    case ENDING_RESIGN:
        return ending;
    case ENDING_FIELD:
    case ENDING_LIMIT:
        if (field_is_finished(&duel->field) || duel->limit_reached)
            return ending;
        ending_accuse(duel, FAULT_ENDING, now);
        break;
    case ENDING_DRAW:
        if (draw_was_offered(duel, clicks))
            return ending;
        ending_accuse(duel, FAULT_DRAW, now);
        break;
    default:
        if (ending == ENDING_CLAIM && claim_is_borne_out(duel, clicks, now))
            return ending;
        ending_declare(duel, ENDING_DISPUTE, now);
        return ENDING_DISPUTE;
    }
    return ENDING_NONE;
}

void ending_receive_notice(Duel *duel, const Message *message, gint64 now)
{
    Ending *theirs = &duel->state.declared[message->by];
    if (*theirs == ENDING_NONE) {
        Ending said = ending_from_name(xml_get(message->element, "how"));
        *theirs = weigh_notice(duel, said, message->progress.count, now);
        duel->dirty |= *theirs != ENDING_NONE;
    }
    duel->due |= DUE_ACK_END;
}
