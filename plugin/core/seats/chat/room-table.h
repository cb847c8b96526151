/* A table that two occupants have sat down at in the bot's room. They play in private, and the room
 * gets a link to watch and the result. */
#pragma once

#include "plugin/core/match/seat.h"

void room_table_mark(Match *match);
gboolean room_table_is(const Match *match);
/* For the own seat, in each round in which the players do not play before the whole room. */
void room_table_announce(Seat *seat);
/* A line with the link that watches it; NULL unless it is a table under way in that room. */
char *room_table_offer_watching(const Match *match, const char *room);
