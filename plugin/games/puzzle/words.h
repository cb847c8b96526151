/* Translated descriptions of the game, all newly allocated. */
#pragma once

#include "plugin/games/puzzle/play.h"

/* "1:05" or "2:01:05". */
char *puzzle_words_time(gint64 ms);
/* "12 moves in 0:45". */
char *puzzle_words_score(PuzzleScore score);
/* "Swap, 4 × 3". */
char *puzzle_words_rules(const PuzzleRules *rules);
/* The puzzle's name or picture, and its rules. */
char *puzzle_words_title(const PuzzlePlay *play);
char *puzzle_words_status(const PuzzlePlay *play);
/* For a screen reader: "B2, belongs at D1, upside down". */
char *puzzle_words_cell(const PuzzlePlay *play, int cell);
char *puzzle_words_progress(const PuzzlePlay *play);
