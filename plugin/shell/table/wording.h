/* Turns, scores and results in words, for any game. */
#pragma once

#include "protocol/game/outcome.h"

/* "Bob’s turn". */
char *wording_turn(const char *name);
char *wording_seconds_left(guint seconds);
/* "Alice 26, Bob 21". */
char *wording_score(const guint8 *score, const char *const names[2]);
/* "You win, 26 to 11", as `me` sees it, who may be PLAYER_NONE. `score` is NULL in a game without
 * points. */
char *wording_headline(const Outcome *outcome, const guint8 *score, const char *const names[2],
                       Player me);
/* "by resignation", or NULL for a game that the score decided. */
const char *wording_cause(const Outcome *outcome);
const char *wording_level(OpponentLevel level);
