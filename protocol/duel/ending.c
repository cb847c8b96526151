/* Offers, resignations, claims and accusations, ours and the peer's. */
#include "protocol/duel/internal.h"

static void declare_for(Duel *duel, Player by, Ending ending, gint64 now)
{
    if (duel_is_over(duel))
        return;
    duel->state.declared[by] = ending;
    duel->state.progress_at = duel->state.declared_at = now;
    duel->state.declared_after = duel->state.resolved;
    duel->dirty = TRUE;
    outbox_post(duel, DUE_END, now);
}

void ending_declare(Duel *duel, Ending ending, gint64 now)
{
    declare_for(duel, duel->state.me, ending, now);
}

void ending_accuse(Duel *duel, Fault fault, gint64 now)
{
    if (!duel_is_over(duel))
        duel->state.fault = fault;
    ending_declare(duel, ENDING_FAULT, now);
}

void duel_resign(Duel *duel, Player by, gint64 now)
{
    if (duel->state.stage == STAGE_STARTED && duel_holds_secret(duel, by))
        declare_for(duel, by, ENDING_RESIGN, now);
}

static void seek_agreement(Duel *duel, Proposal proposal, gint64 now)
{
    if (!duel_offer_stands(duel, PLAYER_A, proposal) ||
        !duel_offer_stands(duel, PLAYER_B, proposal))
        return;
    if (proposal == PROPOSAL_ADJOURN) {
        duel->state.adjournment_unacked =
            !duel->offer_acked[proposal] && !duel_is_excused(duel, duel->state.me);
        duel->state.adjourned_at = (int)duel->state.count;
    } else if (duel_can_move(duel, duel->state.me) || duel_is_local(duel)) {
        /* Only the side on turn seals a draw: the other may have seen the next result. */
        ending_declare(duel, ENDING_DRAW, now);
    }
}

void duel_propose(Duel *duel, Player by, Proposal proposal, gint64 now)
{
    DuelState *state = &duel->state;
    if (!duel_can_propose(duel) || !duel_holds_secret(duel, by) ||
        duel_offer_stands(duel, by, proposal) ||
        (proposal == PROPOSAL_ADJOURN && duel_is_local(duel)))
        return;
    state->sides[by].offered_at[proposal] = (int)state->count;
    duel->offer_acked[proposal] = FALSE;
    duel->dirty = TRUE;
    seek_agreement(duel, proposal, now);
    outbox_post(duel, outbox_owed(duel), now);
}

void ending_receive_offer(Duel *duel, const Message *message, gint64 now)
{
    guint64 clicks = 0;
    if (!attribute_get_number(message->element, "clicks", MAX_MOVES, &clicks) ||
        clicks != duel->state.count || duel_is_over(duel))
        return;
    for (Proposal proposal = 0; proposal < PROPOSALS; proposal++) {
        if (!xml_is(message->element, "of", proposal_names[proposal]))
            continue;
        duel->dirty |= !duel_offer_stands(duel, message->by, proposal);
        duel->state.sides[message->by].offered_at[proposal] = (int)clicks;
        duel->due |= proposal == PROPOSAL_DRAW ? DUE_ACK_DRAW : DUE_ACK_ADJOURN;
        seek_agreement(duel, proposal, now);
    }
}

static gboolean draw_was_offered(const Duel *duel, guint clicks)
{
    const DuelState *state = &duel->state;
    return clicks == state->count && duel_turn(duel) == duel_peer(duel) &&
           state->sides[state->me].offered_at[PROPOSAL_DRAW] == (int)clicks;
}

/* Two players who are never online together can each come to claim: the later one gives way. */
static gboolean accept_claim(Duel *duel, const Message *claim, gint64 now)
{
    DuelState *state = &duel->state;
    guint64 clicks = message_progress(claim, state->terms.game.rules).count;
    guint64 seconds_ago = G_MAXUINT32;
    attribute_get_number(claim->element, "after", clicks, &clicks);
    attribute_get_number(claim->element, "ago", G_MAXUINT32, &seconds_ago);
    if (state->declared[state->me] != ENDING_CLAIM)
        return timing_bears_out(duel, (guint)clicks, now);
    if (now - (gint64)seconds_ago * DUEL_SECOND >= state->declared_at ||
        !timing_bears_out(duel, (guint)clicks, state->declared_at))
        return FALSE;
    state->declared[state->me] = ENDING_NONE;
    state->sides[state->me].withdrew = TRUE;
    return TRUE;
}

/* What to hold the peer to. Where that is not what it said, our own notice says why. */
static Ending weigh_notice(Duel *duel, const Message *notice, gint64 now)
{
    Ending ending = ending_from_name(xml_get(notice->element, "how"));
    switch (ending) {
    case ENDING_RESIGN:
        duel->state.sides[notice->by].late_clicks = notice->late_clicks;
        return ending;
    case ENDING_FIELD:
    case ENDING_LIMIT:
        if (duel->game.position.standing.is_over || duel->game.is_stuck)
            return ending;
        ending_accuse(duel, FAULT_ENDING, now);
        break;
    case ENDING_DRAW:
        if (draw_was_offered(duel, message_progress(notice, duel->state.terms.game.rules).count))
            return ending;
        ending_accuse(duel, FAULT_DRAW, now);
        break;
    default:
        if (ending == ENDING_CLAIM && accept_claim(duel, notice, now))
            return ending;
        ending_declare(duel, ENDING_DISPUTE, now);
        return ENDING_DISPUTE;
    }
    return ENDING_NONE;
}

static void receive_end_ack(Duel *duel, const Message *message)
{
    DuelState *state = &duel->state;
    duel->dirty |= !state->end_acked;
    state->end_acked = state->declared[state->me] != ENDING_NONE;
    if (state->declared[state->me] != ENDING_CLAIM ||
        !attribute_flag(message->element, "withdrawn"))
        return;
    duel->dirty |= !state->sides[message->by].withdrew;
    state->sides[message->by].withdrew = TRUE;
    state->declared[message->by] = ENDING_NONE;
}

void ending_receive_ack(Duel *duel, const Message *message)
{
    DuelState *state = &duel->state;
    if (xml_is(message->element, "of", "end") && message->has_progress)
        receive_end_ack(duel, message);
    guint64 clicks = 0;
    if (!attribute_get_number(message->element, "clicks", MAX_MOVES, &clicks))
        return;
    for (Proposal proposal = 0; proposal < PROPOSALS; proposal++) {
        if (xml_is(message->element, "of", proposal_names[proposal]) &&
            state->sides[state->me].offered_at[proposal] == (int)clicks)
            duel->offer_acked[proposal] = TRUE;
    }
    if (state->adjournment_unacked && duel->offer_acked[PROPOSAL_ADJOURN] &&
        state->sides[state->me].offered_at[PROPOSAL_ADJOURN] == state->adjourned_at) {
        state->adjournment_unacked = FALSE;
        duel->dirty = TRUE;
    }
}

/* A claim that was held up on its way looks later than it was. So when claims cross and we do not
 * give way, ours goes once more, and theirs is weighed each time that it comes. */
void ending_receive_notice(Duel *duel, const Message *message, gint64 now)
{
    DuelState *state = &duel->state;
    Ending *theirs = &state->declared[message->by];
    gboolean crosses = state->declared[state->me] == ENDING_CLAIM &&
                       ending_from_name(xml_get(message->element, "how")) == ENDING_CLAIM;
    if (*theirs == ENDING_NONE && !state->sides[message->by].withdrew) {
        *theirs = weigh_notice(duel, message, now);
        duel->dirty |= *theirs != ENDING_NONE;
        if (crosses && *theirs == ENDING_DISPUTE) {
            state->end_acked = FALSE;
            outbox_post(duel, DUE_END, now);
        }
    } else if (crosses && *theirs == ENDING_DISPUTE && accept_claim(duel, message, now)) {
        *theirs = ENDING_CLAIM;
        duel->dirty = TRUE;
    }
    duel->due |= DUE_ACK_END;
}

void duel_claim(Duel *duel, gint64 now)
{
    if (now >= duel_claim_time(duel))
        ending_declare(duel, ENDING_CLAIM, now);
}
