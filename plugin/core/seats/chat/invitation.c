#include "plugin/core/seats/chat/invitation.h"

#include "plugin/core/clock.h"
#include "plugin/core/match/entrant.h"
#include "plugin/core/seats/chat/chat-seat.h"

static gboolean was_played(const Duel *last)
{
    return last && duel_state(last)->stage == STAGE_STARTED;
}

static Terms terms_after(const Duel *last, const GameTerms *game)
{
    Terms terms = {.game = {.rules = game->rules, .variant = game->variant, .best_of = 1},
                   .is_rematch = was_played(last) && duel_position(last)->rules == game->rules};
    if (terms.is_rematch)
        terms.rematch_of = duel_state(last)->id;
    return terms;
}

static Player role_after(const Duel *last, Player first_role)
{
    return was_played(last) ? player_other(duel_state(last)->me) : first_role;
}

Duel *guest_invitation_new(const Entrant *entrant, const char *guest_name, const GameTerms *terms,
                           const Duel *last)
{
    GameId id = chain_new_id();
    Terms whole = terms_after(last, terms);
    Entrant guest = entrant_new(guest_name);
    return duel_new_local_challenge(&id, role_after(last, PLAYER_A), &whole, entrant, &guest,
                                    clock_now() + GUEST_INVITATION_TIME);
}

Duel *guest_request_new(const char *guest_name, const GameTerms *terms, const Duel *last)
{
    GameId id = chain_new_id();
    Terms whole = terms_after(last, terms);
    Entrant guest = entrant_new(guest_name);
    return duel_new_local_invitation(&id, role_after(last, PLAYER_B), &whole, &guest, clock_now());
}

Duel *guest_private_table_new(const char *inviter_name, const char *invitee_name, Player inviter,
                              const GameTerms *terms, const Duel *last)
{
    GameId id = chain_new_id();
    Terms whole = terms_after(last, terms);
    Entrant first = entrant_new(inviter_name);
    Entrant second = entrant_new(invitee_name);
    return duel_new_local_challenge(&id, inviter, &whole, &first, &second,
                                    clock_now() + GUEST_INVITATION_TIME);
}

Duel *guest_table_new(const char *nick, const GameTerms *terms)
{
    GameId id = chain_new_id();
    Terms whole = terms_after(NULL, terms);
    Entrant first = entrant_new(nick);
    Entrant second = entrant_new("");
    return duel_new_local_challenge(&id, PLAYER_A, &whole, &first, &second,
                                    clock_now() + GUEST_TABLE_TIME);
}

void match_play_by_chat(Match *match, guint variant)
{
    const MatchView *view = match_view(match);
    if (!match_is_ready_in(match, view->phase) || !view->offers_chat)
        return;
    Entrant entrant = match_new_entrant(match);
    GameTerms terms = {.rules = view->terms.rules, .variant = variant};
    match_replace_duel(
        match, CLOSE_CANCELLED,
        guest_invitation_new(&entrant, view->names[player_other(view->me)], &terms, NULL));
    chat_seat_take(match, SEAT_PEER, view->peer, FALSE);
    match_carry_out(match);
}
