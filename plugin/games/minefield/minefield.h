#pragma once

#include "plugin/shell/game.h"

extern const Game minefield_game;
