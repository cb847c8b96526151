#include "plugin/core/match/entering.h"

#include "plugin/core/clock.h"

static Entrant new_entrant(const char *name)
{
    Entrant entrant = {.name = name, .secret = chain_new_secret()};
    chain_fill_random(entrant.key.bytes, sizeof entrant.key.bytes);
    return entrant;
}

Entrant entering_entrant(const Account *account, const Policy *policy, const Membership *room)
{
    const char *typed = policy->player_name;
    return new_entrant(typed && *typed ? typed : account_nickname(account, room));
}

static gboolean was_played(const Duel *last)
{
    return last && duel_state(last)->stage == STAGE_STARTED;
}

static Terms terms_after(const Duel *last, FieldShape shape)
{
    Terms terms = {.game = GAME_TERMS_CLASSIC, .is_rematch = was_played(last)};
    terms.game.shape = shape;
    if (terms.is_rematch)
        terms.rematch_of = duel_state(last)->id;
    return terms;
}

static Player role_after(const Duel *last, Player first_role)
{
    return was_played(last) ? player_other(duel_state(last)->me) : first_role;
}

Duel *entering_invite_guest(const Entrant *entrant, const char *guest_name, FieldShape shape,
                            const Duel *last)
{
    GameId id = chain_new_id();
    Terms terms = terms_after(last, shape);
    Entrant guest = new_entrant(guest_name);
    return duel_new_guest_invitation(&id, role_after(last, PLAYER_A), &terms, GUESTS_PEER, entrant,
                                     &guest, clock_now());
}

Duel *entering_guest_request(const char *guest_name, FieldShape shape, const Duel *last)
{
    GameId id = chain_new_id();
    Terms terms = terms_after(last, shape);
    Entrant guest = new_entrant(guest_name);
    return duel_new_guest_request(&id, role_after(last, PLAYER_B), &terms, &guest, clock_now());
}

Duel *entering_table(const char *nick, FieldShape shape)
{
    GameId id = chain_new_id();
    Terms terms = terms_after(NULL, shape);
    Entrant first = new_entrant(nick);
    Entrant second = new_entrant("");
    return duel_new_guest_invitation(&id, PLAYER_A, &terms, GUESTS_BOTH, &first, &second,
                                     clock_now());
}
