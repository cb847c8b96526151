/* The rules: where the tiles are, and the moves that rearrange them. */
#pragma once

#include "plugin/games/puzzle/rules/level.h"

#define PUZZLE_NO_CELL (-1)

/* What is left of a level's rules once fifteen has overridden the rest. */
typedef struct {
    int cols, rows;
    int turn_step; /* notches in one move: 1, 2 for half turns, or 0 for no turning */
    gboolean swap, fifteen;
    int disc_angles; /* if a square cannot take that many, so that only its disc turns; or 0 */
} PuzzleRules;

PuzzleRules puzzle_rules_of(const PuzzleLevel *level);
/* The same with `fit` settled for a picture of this size. */
PuzzleRules puzzle_rules_for(const PuzzleLevel *level, int width, int height);
gboolean puzzle_rules_equal(const PuzzleRules *one, const PuzzleRules *other);
/* How many notches make a full turn: four, unless discs turn. */
int puzzle_rules_notches(const PuzzleRules *rules);
int puzzle_rules_cells(const PuzzleRules *rules);
/* The tile that fifteen rules leave out, the bottom-left one, or PUZZLE_NO_CELL. */
int puzzle_rules_missing(const PuzzleRules *rules);
/* What a tile is labelled: from 1 up, passing over the missing one. */
int puzzle_rules_number(const PuzzleRules *rules, int home);

typedef struct {
    guint16 home;  /* the cell that it was cut from */
    guint16 turns; /* notches clockwise, less than a full turn */
} PuzzleTile;

/* Cells are numbered row by row from the top left. The gap holds the missing tile. */
typedef struct {
    PuzzleRules rules;
    PuzzleTile tiles[PUZZLE_MAX_CELLS];
} PuzzleBoard;

/* Two different cells swap. Under fifteen rules `to` is the gap, and all the tiles from `from` on
 * slide one cell towards it. With `from` equal to `to`, a turn. */
typedef struct {
    int from, to;
    int turns;        /* notches clockwise; negative when undoing */
    gboolean dragged; /* so the tile is seen at `to` already */
} PuzzleMove;

/* Every tile at home and upright. */
void puzzle_board_init(PuzzleBoard *board, const PuzzleRules *rules);
/* The cell of the gap, or PUZZLE_NO_CELL. */
int puzzle_board_gap(const PuzzleBoard *board);
/* What a click means. Updates `marked`, and returns whether there is a move to make. */
gboolean puzzle_board_click(const PuzzleBoard *board, int cell, int *marked, PuzzleMove *move);
/* What a drag means: a swap, or a push of a row towards the gap. FALSE if nothing. */
gboolean puzzle_board_drag(const PuzzleBoard *board, int from, int to, PuzzleMove *move);
/* Whether a click or a drag could make this move. */
gboolean puzzle_board_allows(const PuzzleBoard *board, const PuzzleMove *move);
void puzzle_board_apply(PuzzleBoard *board, const PuzzleMove *move);
PuzzleMove puzzle_move_reversed(const PuzzleMove *move);
/* How many moves it counts as: one for each tile that slides. */
int puzzle_move_count(const PuzzleMove *move, const PuzzleRules *rules);
/* What is added to a tile's cell as it goes from `from` towards `to`. */
int puzzle_move_stride(const PuzzleMove *move, const PuzzleRules *rules);

/* Any arrangement that moves can bring home, with the gap at home. It may be the solved one. */
void puzzle_board_scatter(PuzzleBoard *board, GRand *random);
/* Whether every tile is there once, and moves can bring them all home. */
gboolean puzzle_board_is_solvable(const PuzzleBoard *board);
