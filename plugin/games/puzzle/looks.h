/* What the tiles look like, which is what decides whether a board is solved. */
#pragma once

#include "plugin/games/puzzle/board.h"

/* Pixels of three bytes each. */
typedef struct {
    const guint8 *bytes;
    int width, height, stride;
} PuzzlePixels;

typedef struct {
    double x, y, width, height;
} PuzzleArea;

/* The part of a picture that is cut up: its middle, if cells must be square or it is a sliver. */
PuzzleArea puzzle_looks_crop(const PuzzleRules *rules, int width, int height);

typedef struct PuzzleLooks PuzzleLooks;

PuzzleLooks *puzzle_looks_new(const PuzzlePixels *pixels, const PuzzleRules *rules);
void puzzle_looks_free(PuzzleLooks *looks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PuzzleLooks, puzzle_looks_free)

/* Whether this tile, as it is turned, looks like what belongs in `cell`. */
gboolean puzzle_looks_fit(const PuzzleLooks *looks, PuzzleTile tile, int cell);
/* 0 when the board is solved. */
int puzzle_looks_count_wrong(const PuzzleLooks *looks, const PuzzleBoard *board);
/* Makes a board that can be solved and does not look solved, unless the picture is too plain. */
gboolean puzzle_looks_shuffle(const PuzzleLooks *looks, GRand *random, PuzzleBoard *board,
                              GError **error);
