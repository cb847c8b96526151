/* The computer player, who looks further ahead at each level. Expert also asks the solver. */
#pragma once

#include "plugin/games/four/rules/grid.h"

Move four_choose(const Position *position, OpponentLevel level, GRand *rand);
/* Only where it is sure that it cannot win. */
gboolean four_takes_draw(const Position *position);
