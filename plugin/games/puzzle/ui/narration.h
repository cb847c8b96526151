/* Translated descriptions of the game, all newly allocated. */
#pragma once

#include "plugin/games/puzzle/files/results.h"

/* "1:05" or "2:01:05". */
char *puzzle_narration_time(gint64 ms);
/* "12 moves in 0:45". */
char *puzzle_narration_score(PuzzleScore score);
/* "Swap, 4 × 3". */
char *puzzle_narration_rules(const PuzzleRules *rules);
/* The puzzle's name or picture, and its rules. */
char *puzzle_narration_title(const PuzzlePlay *play);
/* "2 of 5", or NULL for a single puzzle. */
char *puzzle_narration_place(const PuzzlePlay *play);
/* For a game that is over: "3 puzzles solved!", and "12 moves in 0:45, with help". */
char *puzzle_narration_heading(const PuzzlePlay *play);
char *puzzle_narration_total(const PuzzleOutcome *outcome);
/* A few lines for others, which name no picture. */
char *puzzle_narration_to_share(const PuzzleOutcome *outcome);
char *puzzle_narration_status(const PuzzlePlay *play);
/* For a screen reader: "B2, belongs at D1, upside down". */
char *puzzle_narration_cell(const PuzzlePlay *play, int cell);
char *puzzle_narration_progress(const PuzzlePlay *play);
/* Which day's puzzle, rules or album it was. */
char *puzzle_narration_subject(const PuzzleOutcome *outcome);
/* A puzzle's name, translated if it is one of the built-in tour. */
const char *puzzle_narration_name(const PuzzleLevel *level);
