/* The game in the player's language, for the status line and for screen readers. */
#pragma once

#include "plugin/games/mastermind/game.h"
#include "plugin/games/mastermind/pegs.h"

const char *words_level(MastermindLevel level);
/* "Guess 4 of 15". */
char *words_progress(const Mastermind *game);
/* "red ring, red ring, blue square, …". */
char *words_code(Code code, PegsStyle style);
/* Rows and columns are those of scene.h. */
char *words_cell(const Mastermind *game, PegsStyle style, int column, int row);
/* For a game that has ended. */
char *words_result(const Mastermind *game);
/* What is said after evaluating: the answer, and the secret if it was missed for good. */
char *words_evaluation(const Mastermind *game, PegsStyle style);
