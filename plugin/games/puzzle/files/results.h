/* Solved puzzles and albums, among the results of all solo games. */
#pragma once

#include "base/solo/results.h"
#include "plugin/games/puzzle/rules/play.h"

typedef struct {
    const char *day; /* borrowed, or NULL */
    PuzzleRules rules;
    int solved; /* of an album, or 0 for a single puzzle */
    PuzzleScore score;
    gboolean helped, repeated;
} PuzzleOutcome;

PuzzleOutcome puzzle_outcome_of(const PuzzlePlay *play);
gboolean puzzle_results_add(const PuzzleOutcome *outcome, GError **error);
gboolean puzzle_results_read(const SoloResult *result, PuzzleOutcome *outcome);
/* FALSE if that day's puzzle is unsolved. */
gboolean puzzle_results_find_day(const char *day, PuzzleOutcome *outcome);
