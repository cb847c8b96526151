#include "plugin/core/pairing/challenges.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/match/entrant.h"
#include "plugin/core/pairing/lending.h"
#include "plugin/core/pairing/seating.h"
#include "plugin/core/seats/chat/chat-seat.h"

/* Challenging someone with whom something is under way takes that up instead. */
static gboolean take_up_existing(MatchList *list, const char *peer, const Terms *terms)
{
    match_list_wake_peer(list, peer);
    for (MatchPhase phase = MATCH_CALLING; phase <= MATCH_PLAYING; phase++) {
        Match *match = match_list_find_with(list, peer, phase);
        if (!match)
            continue;
        const Terms *theirs = &duel_state(match_duel(match))->terms;
        if (phase == MATCH_INVITED && !theirs->is_public &&
            game_terms_equal(&theirs->game, &terms->game))
            match_accept(match, terms->watchable);
        if (!terms->is_rematch || !match_is_attended(match))
            match_ask_for(match);
        return TRUE;
    }
    for (guint i = 0; i < match_list_all(list)->len && !terms->is_rematch; i++) {
        Match *match = match_list_all(list)->pdata[i];
        if (match_awaits_next_game(match) && g_str_equal(match_peer(match, NULL), peer)) {
            match_call_next_game(match);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean can_call(Account *account, PeerKind kind, const char *peer)
{
    const Membership *room = account_room(account, peer);
    g_autofree char *problem = NULL;
    g_autofree char *bare = jid_bare(peer);
    if (kind != PEER_CONTACT && !room)
        problem = g_strdup_printf(_("You are not in the room %s."), bare);
    else if (room ? g_strcmp0(jid_resource(peer), room->nick) == 0
                  : g_str_equal(peer, account_address(account)))
        problem = g_strdup(_("You cannot challenge yourself. Try practice against the computer."));
    else if (kind == PEER_OCCUPANT && !presence_has(account_presence(account), peer))
        problem = g_strdup_printf(_("%s is not in the room."), jid_resource(peer));
    if (problem)
        account_report(account, problem);
    return !problem;
}

static Match *new_challenge(MatchList *list, PeerKind kind, const char *peer, Terms terms,
                            Player role)
{
    Account *account = match_list_account(list);
    const Policy *policy = match_list_policy(list);
    Membership *room = kind == PEER_CONTACT ? NULL : account_room(account, peer);
    if (room) /* The owner may have changed that since. */
        room->forbids_private = FALSE;
    terms.open = kind == PEER_ROOM;
    terms.watchable = terms.watchable && room && membership_may_speak(room) &&
                      !presence_is_visitor(account_presence(account), peer);
    GameId id = chain_new_id();
    Entrant entrant = entrant_of_account(account, policy, peer);
    Match *match = seating_new_match(account, policy, peer,
                                     duel_new_challenge(&id, role, &terms, &entrant, clock_now()));
    seating_seat_owner(match, policy);
    wire_seat_take(match, kind == PEER_OCCUPANT ? peer : NULL, FALSE);
    match_want_window(match);
    return match;
}

Match *challenge_send(MatchList *list, PeerKind kind, const char *address, const char *label,
                      Terms terms, Player role)
{
    g_autofree char *peer = kind == PEER_OCCUPANT ? jid_normalise(address) : jid_bare(address);
    if (take_up_existing(list, peer, &terms) || !can_call(match_list_account(list), kind, peer))
        return NULL;
    Match *match = new_challenge(list, kind, peer, terms, role);
    match_set_label(match, label);
    match_list_add(list, match);
    return match;
}

Match *challenge_send_quietly(MatchList *list, PeerKind kind, const char *peer, Terms terms)
{
    terms.is_quiet = TRUE;
    if (!match_list_find_with(list, peer, MATCH_CALLING))
        challenge_send(list, kind, peer, NULL, terms, PLAYER_A);
    return match_list_find_with(list, peer, MATCH_CALLING);
}

static void invite_guest_again(MatchList *list, Match *last, const ChatSeat *guest)
{
    Account *account = match_list_account(list);
    const Policy *policy = match_list_policy(list);
    const MatchView *view = match_view(last);
    if (take_up_existing(list, view->peer, &duel_state(match_duel(last))->terms))
        return;
    Entrant entrant = entrant_of_account(account, policy, view->peer);
    Duel *duel = guest_invitation_new(&entrant, view->names[player_other(view->me)], &view->terms,
                                      match_duel(last));
    Match *match = seating_new_match(account, policy, view->peer, duel);
    seating_seat_owner(match, policy);
    chat_seat_follow(chat_seat_take(match, SEAT_PEER, view->peer, FALSE), guest);
    match_list_add(list, match);
}

static void on_wants_rematch(Match *match, MatchList *list)
{
    PeerKind kind;
    const char *peer = match_peer(match, &kind);
    const ChatSeat *guest = chat_seat_find(match, peer, FALSE);
    Player role = player_other(duel_state(match_duel(match))->me);
    if (duel_state(match_duel(match))->terms.is_lent)
        lending_call_next(list, match);
    else if (guest)
        invite_guest_again(list, match, guest);
    else
        challenge_send(list, kind, peer, match_view(match)->names[role],
                       duel_next_terms(match_duel(match)), role);
}

/* The last game of a series waits until the next has begun, or a player has refused it. */
static void end_series_before(Match *match, MatchList *list)
{
    const DuelState *state = duel_state(match_duel(match));
    gboolean is_refused =
        state->close_reason == CLOSE_DECLINED || state->close_reason == CLOSE_CANCELLED;
    if (!state->terms.is_rematch || !(state->stage == STAGE_STARTED || is_refused))
        return;
    g_signal_handlers_disconnect_by_func(match, end_series_before, list);
    Match *last = match_list_wake_id(list, &state->terms.rematch_of,
                                     match_file_counterpart(match_file(match)));
    if (last && match_awaits_next_game(last))
        match_end_series(last);
}

static void on_added(MatchList *list, Match *match)
{
    g_object_connect(match, "signal::wants-rematch", on_wants_rematch, list, "signal::changed",
                     end_series_before, list, NULL);
}

void challenges_serve(MatchList *list)
{
    g_signal_connect(list, "added", G_CALLBACK(on_added), NULL);
}

void challenges_resume(MatchList *list, const char *peer)
{
    g_autofree char *bare = peer ? jid_bare(peer) : NULL;
    match_list_wake_peer(list, peer);
    g_autoptr(GPtrArray) matches = match_list_hold_all(list);
    for (guint i = 0; i < matches->len; i++) {
        Match *match = matches->pdata[i];
        gboolean is_kept =
            match_phase(match) == MATCH_CALLING && duel_state(match_duel(match))->is_kept;
        /* One that is over also counts as playing while it is being dealt again. */
        if ((match_phase(match) != MATCH_PLAYING && !is_kept) || duel_is_over(match_duel(match)))
            continue;
        /* A contact who reappears may be on another device: wait until their Parlour answers. */
        if (!bare)
            match_ask_for(match);
        else if (match_is_with(match, bare))
            match_wake(match);
    }
}
