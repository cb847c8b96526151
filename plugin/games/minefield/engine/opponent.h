/* The computer player. It sees only the public field. See docs/developers/opponent.md. */
#pragma once

#include "plugin/games/minefield/rules/field.h"
#include "protocol/game/level.h"

/* A closed cell for the player on turn in an unfinished field. The same field and state of `rand`
 * give the same cell. Any thread may call it, with a `rand` of its own. */
guint opponent_choose(OpponentLevel level, const Field *field, GRand *rand);
