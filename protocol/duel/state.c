/* What a duel holds, and the questions that its state alone answers. */
#include "protocol/duel/internal.h"

#include <openssl/crypto.h>

/* Whoever is back from an absence has this long to look at the board. */
#define RETURN_TIME (10 * DUEL_SECOND)

const char *const proposal_names[PROPOSALS] = {
    [PROPOSAL_DRAW] = "draw",
    [PROPOSAL_ADJOURN] = "adjourn",
};

const char *const fault_names[FAULTS] = {
    [FAULT_NONE] = "none",     [FAULT_LINK] = "link", [FAULT_HISTORY] = "history",
    [FAULT_TURN] = "turn",     [FAULT_CELL] = "cell", [FAULT_DRAW] = "draw",
    [FAULT_ENDING] = "ending",
};

static const char *const close_reason_names[CLOSE_REASONS] = {
    [CLOSE_NONE] = "none",
    [CLOSE_CANCELLED] = "cancelled",
    [CLOSE_EXPIRED] = "expired",
    [CLOSE_TAKEN] = "taken",
    [CLOSE_DECLINED] = "declined",
    [CLOSE_BUSY] = "busy",
    [CLOSE_NOT_ALLOWED] = "not-allowed",
    [CLOSE_NO_DISPLAY] = "no-display",
    [CLOSE_UNSUPPORTED] = "unsupported",
    [CLOSE_INVALID] = "invalid",
    [CLOSE_KNOWN_ID] = "known-id",
    [CLOSE_PEER_LEFT] = "peer-left",
    [CLOSE_OFFLINE] = "offline",
    [CLOSE_NO_WAY] = "no-way",
    [CLOSE_UNCONFIRMED] = "unconfirmed",
    [CLOSE_CHANGED] = "changed",
    [CLOSE_NO_VOICE] = "no-voice",
    [CLOSE_UNREACHABLE] = "unreachable",
};

const char *close_reason_name(CloseReason close_reason)
{
    return close_reason_names[close_reason];
}

CloseReason close_reason_from_name(const char *name)
{
    for (CloseReason close_reason = 0; close_reason < CLOSE_REASONS; close_reason++) {
        if (g_strcmp0(name, close_reason_names[close_reason]) == 0)
            return close_reason;
    }
    return CLOSE_NONE;
}

gboolean close_reason_is_refusal(CloseReason close_reason)
{
    return close_reason >= CLOSE_DECLINED && close_reason <= CLOSE_KNOWN_ID;
}

Duel *duel_alloc(const GameId *id, const Terms *terms)
{
    Duel *duel = g_new0(Duel, 1);
    duel->state.id = *id;
    duel->state.terms = *terms;
    duel->state.adjourned_at = DUEL_NOT_OFFERED;
    for (Proposal proposal = 0; proposal < PROPOSALS; proposal++) {
        duel->state.sides[PLAYER_A].offered_at[proposal] = DUEL_NOT_OFFERED;
        duel->state.sides[PLAYER_B].offered_at[proposal] = DUEL_NOT_OFFERED;
    }
    playthrough_init(&duel->game, id, terms->game.rules, terms->game.variant);
    duel->peer_around = TRUE;
    return duel;
}

void duel_derive_secrets(Duel *duel)
{
    DuelState *state = &duel->state;
    duel->signer = signer_new(&state->private_key);
    playthrough_set_link(&duel->game, state->me, CHAIN_LENGTH, &state->secret);
    state->sides[state->me].key = signer_public_key(duel->signer);
    state->sides[state->me].commitment = duel->game.links[state->me][0];
}

void duel_derive_peer_links(Duel *duel)
{
    playthrough_set_link(&duel->game, duel_peer(duel), CHAIN_LENGTH, &duel->state.peer_secret);
}

void duel_free(Duel *duel)
{
    g_clear_pointer(&duel->signer, signer_free);
    g_queue_clear_full(&duel->inbox, (GDestroyNotify)xml_free);
    xml_free(duel->state.proof);
    g_free(duel->state.sides[PLAYER_A].name);
    g_free(duel->state.sides[PLAYER_B].name);
    OPENSSL_cleanse(duel, sizeof *duel);
    g_free(duel);
}

void duel_replace(Duel *duel, Duel *other)
{
    Duel *old = g_memdup2(duel, sizeof *duel);
    *duel = *other;
    duel_free(old);
    OPENSSL_cleanse(other, sizeof *other);
    g_free(other);
}

const DuelState *duel_state(const Duel *duel)
{
    return &duel->state;
}

void duel_resolve(Duel *duel, const Link *peer_link)
{
    DuelState *state = &duel->state;
    state->peer_link = *peer_link;
    state->resolved = duel->game.count = state->count;
    duel->game.links[duel_peer(duel)][state->count] = *peer_link;
    duel->dirty = TRUE;
}

const Playthrough *duel_game(const Duel *duel)
{
    return &duel->game;
}

const Position *duel_position(const Duel *duel)
{
    return &duel->game.position;
}

Player duel_turn(const Duel *duel)
{
    return duel->game.position.standing.turn;
}

gboolean duel_is_behind(const Duel *duel)
{
    return playthrough_is_behind(&duel->game);
}

gboolean duel_is_local(const Duel *duel)
{
    return duel->state.is_local;
}

gboolean duel_holds_secret(const Duel *duel, Player player)
{
    return player == duel->state.me || duel->state.is_local;
}

gboolean duel_has_secrets(const Duel *duel)
{
    return duel->signer != NULL;
}

gboolean duel_is_online(const Duel *duel)
{
    return duel->online;
}

gboolean duel_peer_is_heard(const Duel *duel)
{
    return duel->heard || duel_is_local(duel);
}

gboolean duel_is_at_rest(const Duel *duel)
{
    return duel->state.stage == STAGE_STARTED && !duel_is_over(duel) && !duel_is_behind(duel);
}

gboolean duel_is_authentic(const Duel *duel, const Message *message)
{
    return message->by == duel_peer(duel) &&
           signature_is_good(message->element, &duel->state.sides[message->by].key);
}

gboolean duel_accept_stands(const Duel *duel)
{
    return duel->state.stage == STAGE_JOINING || duel->state.close_reason == CLOSE_UNCONFIRMED;
}

gboolean duel_is_over(const Duel *duel)
{
    return duel->state.declared[PLAYER_A] != ENDING_NONE ||
           duel->state.declared[PLAYER_B] != ENDING_NONE;
}

gboolean duel_is_finished(const Duel *duel)
{
    return duel_is_over(duel) && !duel_is_behind(duel);
}

gboolean duel_is_settled(const Duel *duel)
{
    const DuelState *state = &duel->state;
    gboolean is_peers_own = state->declared[state->me] == ENDING_NONE && !duel_is_local(duel);
    return state->stage == STAGE_CLOSED ||
           (duel_is_over(duel) && (is_peers_own || state->end_acked));
}

Outcome duel_outcome(const Duel *duel)
{
    Outcome outcome = outcome_resolve(&duel->game, duel->state.declared);
    if (outcome.disputed) {
        /* Otherwise a false claim would be a way out of a lost game. */
        outcome.winner = duel->state.me;
        outcome.ending = duel->state.declared[duel->state.me];
    }
    return outcome;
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

gboolean duel_can_move(const Duel *duel, Player by)
{
    return duel_is_at_rest(duel) && !duel_awaits_answer(duel) && duel_turn(duel) == by &&
           duel_holds_secret(duel, by);
}

int duel_pending_move(const Duel *duel)
{
    guint done = duel->game.position.moves;
    gboolean is_pending =
        done + 1 == duel->state.count && duel_turn(duel) == duel->state.me && !duel_is_over(duel);
    return is_pending ? duel->game.moves[done] : NO_MOVE;
}

gboolean duel_is_excused(const Duel *duel, Player player)
{
    const DuelState *state = &duel->state;
    if (state->adjourned_at == DUEL_NOT_OFFERED ||
        (player == state->me && state->adjournment_unacked))
        return FALSE;
    /* Answers are automatic, so only a click shows that the player is back. */
    for (guint click = (guint)state->adjourned_at; click < state->count; click++) {
        if (duel_mover(duel, click) == player)
            return FALSE;
    }
    return TRUE;
}

gint64 duel_clock_end(const Duel *duel)
{
    if (!duel_clock_time(duel) || !duel->online || !duel_is_at_rest(duel) ||
        duel_awaits_answer(duel) || duel_is_excused(duel, duel_turn(duel)))
        return DUEL_NEVER;
    gint64 end = duel->turn_at + duel_clock_time(duel);
    return duel_can_move(duel, duel->state.me) ? MAX(end, duel->online_at + RETURN_TIME) : end;
}
