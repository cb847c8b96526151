/* The computer in a race. It goes by its own answers alone. */
#pragma once

#include "protocol/game/rules.h"

Move race_choose(const Position *position, OpponentLevel level, GRand *rand);
