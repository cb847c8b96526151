/* Games for tests, written the way a player types them. */
#pragma once

#include "plugin/games/mastermind/rules/game.h"

Code play_code(const char *digits);
void play_guess(Mastermind *game, Code guess);
/* `guesses` is "11223 45566", or "". */
Mastermind play_game(MastermindLevel level, const char *secret, const char *guesses);
