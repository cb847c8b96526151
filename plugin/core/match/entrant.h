/* What a player brings to a new duel: a name, and a fresh secret and key. The name is borrowed. */
#pragma once

#include "plugin/core/account.h"
#include "plugin/core/policy.h"
#include "protocol/duel/duel.h"

Entrant entrant_new(const char *name);
/* The account's own player, in a game with this contact, room or occupant. */
Entrant entrant_of_account(const Account *account, const Policy *policy, const char *peer);
