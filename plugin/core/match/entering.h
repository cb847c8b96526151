/* Makes the duels that we enter, with fresh ids and secrets. */
#pragma once

#include "plugin/core/account.h"
#include "plugin/core/match/policy.h"
#include "protocol/duel/duel.h"

/* `room` may be NULL. The name is borrowed. */
Entrant entering_entrant(const Account *account, const Policy *policy, const Membership *room);

/* Duels by chat, each one game with no clock. `last` is the one before, or NULL. */
Duel *entering_invite_guest(const Entrant *entrant, const char *guest_name, FieldShape shape,
                            const Duel *last);
Duel *entering_guest_request(const char *guest_name, FieldShape shape, const Duel *last);
/* Between the occupant with this nick and whoever answers. */
Duel *entering_table(const char *nick, FieldShape shape);
