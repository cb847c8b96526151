/* Makes matches, and gives a stored one its seats again. This is the one list of the kinds of seat.
 */
#pragma once

#include "plugin/core/match/seat.h"

/* With a contact, a room or an occupant, and as yet no seats. Takes `duel` over. */
Match *seating_new_match(Account *account, const Policy *policy, const char *peer, Duel *duel);
/* The account's own seat: a window, or in a bot the computer. */
void seating_seat_owner(Match *match, const Policy *policy);
/* Before that: the computer's level by its name, or for NULL the one that was chosen for `last`,
 * which may be NULL too. */
void seating_choose_level(Match *match, const char *level, const Match *last);
Match *seating_load_match(Account *account, const Policy *policy, const DuelName *kept,
                          GError **error);
