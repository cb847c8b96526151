/* The player's choices, as far as they concern only the duel and its way. */
#include <glib/gi18n-lib.h>

#include "plugin/core/clock.h"
#include "plugin/core/match/entering.h"
#include "plugin/core/match/owning.h"

static void close_in(Match *match, MatchPhase phase, CloseReason reason)
{
    MatchParts parts;
    if (match_lend(match, phase, &parts))
        duel_close(parts.duel, reason);
    match_carry_out(match);
}

void match_cancel(Match *match)
{
    close_in(match, MATCH_CALLING, CLOSE_CANCELLED);
}

void match_decline(Match *match)
{
    close_in(match, MATCH_INVITED, CLOSE_DECLINED);
}

void match_set_watchable(Match *match, gboolean watchable)
{
    MatchParts parts;
    const Terms *terms = &duel_state(match_duel(match))->terms;
    if (match_lend(match, MATCH_CALLING, &parts) && routing_may_speak(parts.routing) &&
        !terms->is_public && watchable != terms->watchable)
        duel_set_audience(parts.duel, watchable, FALSE, clock_now());
    match_carry_out(match);
}

XmlNode *match_sign_challenge(Match *match)
{
    MatchParts parts;
    if (!match_lend(match, MATCH_CALLING, &parts) || !routing_room(parts.routing))
        return NULL;
    storing_flush(parts.storing);
    return duel_sign_challenge(parts.duel, routing_room(parts.routing)->nick);
}

void match_tell_about_parlour(Match *match)
{
    MatchParts parts;
    PeerKind kind;
    const char *peer = match_peer(match, &kind);
    if (match_view(match)->no_parlour && match_lend(match, MATCH_CALLING, &parts))
        account_chat(parts.account, kind, peer,
                     _("I would like to play MineField with you, a Minesweeper duel. It needs "
                       "Parlour, a games plugin for Gajim, Pidgin and Profanity that also comes "
                       "with a small chat client of its own."));
}

void match_go_public(Match *match)
{
    MatchParts parts;
    if (match_lend(match, match_phase(match), &parts))
        routing_go_public(parts.routing);
    match_carry_out(match);
}

void match_click(Match *match, guint cell)
{
    MatchParts parts;
    if (match_lend(match, MATCH_PLAYING, &parts) && routing_is_online(parts.routing))
        duel_click(parts.duel, cell, clock_now());
    match_carry_out(match);
}

void match_resign(Match *match)
{
    MatchParts parts;
    if (match_lend(match, MATCH_PLAYING, &parts))
        duel_resign(parts.duel, clock_now());
    match_carry_out(match);
}

static void propose(Match *match, Proposal proposal)
{
    MatchParts parts;
    if (match_lend(match, MATCH_PLAYING, &parts))
        duel_propose(parts.duel, proposal, clock_now());
    match_carry_out(match);
}

void match_offer_draw(Match *match)
{
    propose(match, PROPOSAL_DRAW);
}

void match_offer_adjournment(Match *match)
{
    propose(match, PROPOSAL_ADJOURN);
}

void match_claim(Match *match)
{
    MatchParts parts;
    if (match_lend(match, MATCH_PLAYING, &parts) && routing_may_claim(parts.routing))
        duel_claim(parts.duel, clock_now());
    match_carry_out(match);
}

void match_show_conversation(Match *match)
{
    MatchParts parts;
    PeerKind kind;
    const char *peer = match_peer(match, &kind);
    if (match_lend(match, match_phase(match), &parts))
        account_show_conversation(parts.account, kind, peer);
}

/* Under the same id, an accept of the old terms could be on its way. */
void match_set_terms(Match *match, const GameTerms *terms)
{
    MatchParts parts;
    const DuelState *state = duel_state(match_duel(match));
    if (!match_lend(match, MATCH_CALLING, &parts) || duel_is_by_chat(parts.duel) ||
        game_terms_equal(terms, &state->terms.game))
        return;
    Terms next = state->terms;
    next.game = *terms;
    next.series = (Series){0};
    GameId id = chain_new_id();
    Entrant entrant = match_new_entrant(match);
    match_replace_duel(match, CLOSE_CHANGED,
                       duel_new_challenge(&id, state->me, &next, &entrant, clock_now()));
    routing_aim(parts.routing, routing_is_in_room(parts.routing), NULL, FALSE);
    match_carry_out(match);
}

void match_play_by_chat(Match *match, FieldShape shape)
{
    MatchParts parts;
    const MatchView *view = match_view(match);
    if (!match_lend(match, view->phase, &parts) || !view->offers_chat)
        return;
    Entrant entrant = match_new_entrant(match);
    const char *name = view->names[player_other(view->me)];
    match_replace_duel(match, CLOSE_CANCELLED, entering_invite_guest(&entrant, name, shape, NULL));
    match_carry_out(match);
}
