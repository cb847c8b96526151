#pragma once

#include "plugin/shell/game.h"

extern const Game puzzle_game;
