#include "plugin/core/match/entrant.h"

Entrant entrant_new(const char *name)
{
    Entrant entrant = {.name = name, .secret = chain_new_secret()};
    chain_fill_random(entrant.key.bytes, sizeof entrant.key.bytes);
    return entrant;
}

Entrant entrant_of_account(const Account *account, const Policy *policy, const char *peer)
{
    const char *typed = policy->player_name;
    return entrant_new(typed && *typed ? typed
                                       : account_nickname(account, account_room(account, peer)));
}
