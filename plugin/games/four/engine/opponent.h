/* The computer player, who looks further ahead at each level. */
#pragma once

#include "plugin/games/four/rules/grid.h"

Move four_choose(const Position *position, OpponentLevel level, GRand *rand);
