/* The game in the player's language, for the status line and for screen readers. */
#pragma once

#include "plugin/games/mastermind/rules/game.h"
#include "plugin/games/mastermind/ui/pegs.h"

const char *mastermind_narration_level(MastermindLevel level);
/* "Guess 4 of 15". */
char *mastermind_narration_progress(const Mastermind *game);
/* "red ring, red ring, blue square, …". */
char *mastermind_narration_code(Code code, PegsStyle style);
/* Rows and columns are those of scene.h. */
char *mastermind_narration_cell(const Mastermind *game, PegsStyle style, int column, int row);
/* For a game that has ended. */
char *mastermind_narration_result(const Mastermind *game);
/* What is said after evaluating: the answer, and the secret if it was missed for good. */
char *mastermind_narration_evaluation(const Mastermind *game, PegsStyle style);
/* Its level or its day, and whether the player had help. */
char *mastermind_narration_title(const Mastermind *game);
/* A few words to put over the board of a game that has ended. */
const char *mastermind_narration_headline(const Mastermind *game);
/* A few lines for others, with the answers and none of the pegs. */
char *mastermind_narration_to_share(const Mastermind *game, gboolean first_try);
