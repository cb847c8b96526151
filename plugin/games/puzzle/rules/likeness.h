/* What the tiles look like, which is what decides whether a board is solved. */
#pragma once

#include "plugin/games/puzzle/rules/board.h"

/* Pixels of three bytes each. */
typedef struct {
    const guint8 *bytes;
    int width, height, stride;
} PuzzlePixels;

typedef struct {
    double x, y, width, height;
} PuzzleArea;

/* The part of a picture that is cut up: its middle, if cells must be square or it is a sliver. */
PuzzleArea puzzle_likeness_crop(const PuzzleRules *rules, int width, int height);

typedef struct PuzzleLikeness PuzzleLikeness;

PuzzleLikeness *puzzle_likeness_new(const PuzzlePixels *pixels, const PuzzleRules *rules);
void puzzle_likeness_free(PuzzleLikeness *likeness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PuzzleLikeness, puzzle_likeness_free)
const PuzzleRules *puzzle_likeness_rules(const PuzzleLikeness *likeness);

/* Whether this tile, as it is turned, looks like what belongs in `cell`. */
gboolean puzzle_likeness_fit(const PuzzleLikeness *likeness, PuzzleTile tile, int cell);
/* 0 when the board is solved. */
int puzzle_likeness_count_wrong(const PuzzleLikeness *likeness, const PuzzleBoard *board);
/* Makes a board that can be solved and does not look solved, unless the picture is too plain. */
gboolean puzzle_likeness_shuffle(const PuzzleLikeness *likeness, GRand *random, PuzzleBoard *board,
                                 GError **error);
