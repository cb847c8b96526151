/* Personal bests. */
#pragma once

#include "plugin/games/puzzle/rules/play.h"

/* The fewest moves and the shortest time, perhaps from different games. */
typedef struct {
    PuzzleRules rules;
    gboolean helped; /* such games count apart */
    PuzzleScore score;
} PuzzleBest;

/* An array of PuzzleBest: those with no help first, and then by mode and size. */
GArray *puzzle_bests_load(GError **error);
/* Records a solved game. `before` gets the bests until now, or zeroes for a first game. */
gboolean puzzle_bests_add(const PuzzleBest *game, PuzzleScore *before, GError **error);
