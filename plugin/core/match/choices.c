/* Our own player's choices, as far as they are the same against any seat. */
#include "plugin/core/clock.h"
#include "plugin/core/match/seat.h"

static const Seat *own_seat(const Match *match)
{
    return match_get_seat(match, SEAT_OWN);
}

static void close_in(Match *match, MatchPhase phase, CloseReason reason)
{
    if (match_is_ready_in(match, phase))
        duel_close(own_seat(match)->duel, reason);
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

void match_accept(Match *match, gboolean watchable)
{
    if (!match_is_ready_in(match, MATCH_INVITED))
        return;
    const Seat *seat = own_seat(match);
    const Membership *room = account_room(seat->account, match_peer(match, NULL));
    Entrant entrant = match_new_entrant(match);
    watchable = watchable || duel_state(seat->duel)->terms.is_public;
    duel_accept(seat->duel, &entrant, watchable && room && membership_may_speak(room), clock_now());
    g_signal_emit_by_name(match, "accepted");
    match_carry_out(match);
}

void match_move(Match *match, guint move)
{
    const Seat *seat = own_seat(match);
    if (match_is_ready_in(match, MATCH_PLAYING) && match_reach(match) == REACH_ONLINE)
        duel_move(seat->duel, seat_player(seat), move, clock_now());
    match_carry_out(match);
}

void match_resign(Match *match)
{
    const Seat *seat = own_seat(match);
    if (match_is_ready_in(match, MATCH_PLAYING))
        duel_resign(seat->duel, seat_player(seat), clock_now());
    match_carry_out(match);
}

static void propose(Match *match, Proposal proposal)
{
    const Seat *seat = own_seat(match);
    if (match_is_ready_in(match, MATCH_PLAYING))
        duel_propose(seat->duel, seat_player(seat), proposal, clock_now());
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

void match_rematch(Match *match)
{
    if (match_is_ready_in(match, MATCH_OVER))
        g_signal_emit_by_name(match, "wants-rematch");
}

/* A duel that the room can watch is talked about in the room. */
static const char *conversation_of(Match *match, PeerKind *kind)
{
    const MatchView *view = match_view(match);
    *kind = PEER_ROOM;
    return view->room && view->watchable ? view->room : match_peer(match, kind);
}

void match_show_conversation(Match *match)
{
    PeerKind kind;
    const char *peer = conversation_of(match, &kind);
    if (own_seat(match)->account)
        account_show_conversation(own_seat(match)->account, kind, peer);
}

Transcript *match_open_transcript(Match *match)
{
    PeerKind kind;
    const char *peer = conversation_of(match, &kind);
    return own_seat(match)->account ? transcript_open(own_seat(match)->account, kind, peer) : NULL;
}
