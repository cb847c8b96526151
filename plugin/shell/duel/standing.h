/* How a duel stands beyond its field, for players and onlookers alike. Every string is new, and
 * NULL where there is nothing to say. `me` is PLAYER_NONE for an onlooker. */
#pragma once

#include "plugin/core/match/view.h"

/* A time of the core's on the monotonic clock, where 0 stays 0. */
gint64 standing_moment(gint64 core_time);

/* The series, or else the head-to-head. */
char *standing_tally(const MatchView *view);
/* That the last click was the clock's. */
char *standing_lateness(const Position *position, const guint late_clicks[2],
                        const char *const names[2], Player me);
/* What holds all through the duel: its terms, who can watch, who tosses the coin. */
char *standing_note(const MatchView *view);
