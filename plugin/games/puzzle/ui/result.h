/* What a solved puzzle leads to: the result, and the personal bests. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/puzzle/rules/play.h"

/* How a score compares with the bests before it, which are zeroes for a first game. */
char *puzzle_result_verdict(PuzzleScore score, PuzzleScore before);
/* The page after the last puzzle, with that one's picture. `verdict` may be NULL. */
GtkWidget *puzzle_result_new(const PuzzlePlay *play, GtkWidget *picture, const char *verdict);
/* A dialog for an array of PuzzleBest. */
GtkWindow *puzzle_result_bests_new(const GArray *bests);
