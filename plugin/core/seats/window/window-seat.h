/* A person at this machine: when their window is due, and the lines in their conversation. */
#pragma once

#include "plugin/core/match/seat.h"

void window_seat_take(Match *match);

/* These do nothing where our own seat is no window. */

/* Asks for a window, or for the one that is open to be raised. */
void match_want_window(Match *match);
/* The same because the player asked to see it, so that it may take the keyboard. */
void match_ask_for(Match *match);
/* For an invitation that replaces one of which the conversation has told already. */
void match_skip_note(Match *match);
/* Takes up one that was put away, to show once the opponent answers. */
void match_wake(Match *match);
/* Whoever was presented a match calls this when done with it. A challenge is cancelled unless it is
 * kept, an invitation is declined, a series is held, and a duel in play is kept for later with an
 * offer to adjourn. */
void match_release(Match *match);
