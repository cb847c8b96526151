/* What a player can do with a match. */
#include "plugin/core/internal.h"

static gboolean is_in(const Match *match, MatchPhase phase)
{
    return match->account && match_phase(match) == phase;
}

/* What the player chose is stored before it shows, even if it cannot be sent yet. */
static void carry_out(Match *match)
{
    match->store_at = 0;
    match_pump(match);
}

const MatchView *match_view(Match *match)
{
    return &match->view;
}

void match_cancel(Match *match)
{
    if (is_in(match, MATCH_CALLING))
        duel_close(match->duel, CLOSE_CANCELLED);
    carry_out(match);
}

void match_accept(Match *match, gboolean watchable)
{
    if (!is_in(match, MATCH_INVITED))
        return;
    const Room *room = routing_room(match);
    Entrant entrant = invitations_entrant(match->account, room ? match->counterpart : NULL);
    watchable = watchable || duel_state(match->duel)->terms.is_public;
    duel_accept(match->duel, &entrant, watchable && room && room_lets_us_speak(room), clock_now());
    g_hash_table_remove(match->account->inviters, routing_peer(match, NULL));
    carry_out(match);
}

void match_decline(Match *match)
{
    if (is_in(match, MATCH_INVITED))
        duel_close(match->duel, CLOSE_DECLINED);
    carry_out(match);
}

void match_set_watchable(Match *match, gboolean watchable)
{
    const Room *room = match->account ? routing_room(match) : NULL;
    const Terms *terms = &duel_state(match->duel)->terms;
    if (room && room_lets_us_speak(room) && !terms->is_public && watchable != terms->watchable)
        duel_set_terms(match->duel, watchable, FALSE, clock_now());
    carry_out(match);
}

void match_tell_about_parlour(Match *match)
{
    const Core *core = match->account ? match->account->core : NULL;
    if (!core || !core->host->chat || !match->view.no_parlour)
        return;
    PeerKind kind;
    const char *peer = routing_peer(match, &kind);
    core->host->chat(match->account->address, kind, peer,
                     _("I would like to play MineField with you, a Minesweeper duel. It needs "
                       "Parlour, a games plugin for Pidgin and Profanity that also comes with a "
                       "small chat client of its own."),
                     core->host_data);
}

void match_go_public(Match *match)
{
    if (!match->account || !routing_needs_public(match))
        return;
    match->public_allowed = match->needs_storing = TRUE;
    match->called_at = clock_now();
    duel_set_terms(match->duel, TRUE, TRUE, clock_now());
    duel_nudge(match->duel, clock_now());
    carry_out(match);
}

void match_click(Match *match, guint cell)
{
    if (is_in(match, MATCH_PLAYING) && routing_is_online(match))
        duel_click(match->duel, cell, clock_now());
    carry_out(match);
}

void match_resign(Match *match)
{
    if (is_in(match, MATCH_PLAYING))
        duel_resign(match->duel, clock_now());
    carry_out(match);
}

static void propose(Match *match, Proposal proposal)
{
    if (is_in(match, MATCH_PLAYING))
        duel_propose(match->duel, proposal, clock_now());
    carry_out(match);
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
    if (is_in(match, MATCH_PLAYING))
        duel_claim(match->duel, clock_now());
    carry_out(match);
}

void match_rematch(Match *match)
{
    if (!is_in(match, MATCH_OVER))
        return;
    const DuelState *state = duel_state(match->duel);
    Terms terms = {
        .watchable = state->terms.watchable, .is_rematch = TRUE, .rematch_of = state->id};
    PeerKind kind;
    g_autofree char *peer = g_strdup(routing_peer(match, &kind));
    g_autofree char *name = match_narration_peer_name(match);
    invitations_call(match->account, kind, peer, name, terms, player_other(state->me));
}

void match_show_conversation(Match *match)
{
    const Core *core = match->account ? match->account->core : NULL;
    if (!core || !core->host->show_conversation)
        return;
    PeerKind kind;
    const char *peer = routing_peer(match, &kind);
    core->host->show_conversation(match->account->address, kind, peer, core->host_data);
}

void match_release(Match *match)
{
    if (!match->account || !match->presented)
        return;
    MatchPhase phase = match_phase(match);
    if (phase <= MATCH_INVITED) {
        duel_close(match->duel, phase == MATCH_CALLING ? CLOSE_CANCELLED : CLOSE_DECLINED);
    } else if (phase == MATCH_JOINING) {
        duel_close(match->duel, CLOSE_UNCONFIRMED);
    } else if (phase == MATCH_PLAYING) {
        duel_propose(match->duel, PROPOSAL_ADJOURN, clock_now());
        match->parked = match->needs_storing = TRUE;
    }
    match->presented = match->asked_for = FALSE;
    match_linger(match);
    carry_out(match);
}

Record *match_to_record(Match *match)
{
    Record *record = duel_to_record(match->duel);
    record->opponent = g_strdup(routing_peer(match, NULL));
    return record;
}
