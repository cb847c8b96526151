/* A puzzle's life cycle. It reads no clock: time is handed in, in milliseconds. */
#pragma once

#include "plugin/games/puzzle/rules/level.h"

/* For a state that only an event ends. */
#define PUZZLE_FOREVER G_MAXINT

typedef struct {
    const PuzzleLevel *level;
    gboolean still; /* the desktop wants no animation: fades and shuffling take no time */
    PuzzleState state;
    int spent;
    PuzzleState interrupted; /* by the hint */
    int interrupted_spent;
} PuzzleCycle;

/* A hint remembers the state that it interrupts. One that is asked for again stays up longer. */
void puzzle_cycle_enter(PuzzleCycle *cycle, PuzzleState state);
/* The time until the state ends by itself, or PUZZLE_FOREVER. */
int puzzle_cycle_left(const PuzzleCycle *cycle);
/* Goes on to what follows a state whose time is up. Only `check` asks whether it is `solved`. */
void puzzle_cycle_leave(PuzzleCycle *cycle, gboolean solved);
/* The state, or during a hint the interrupted one. */
PuzzleState puzzle_cycle_beneath(const PuzzleCycle *cycle);
/* The time until something looks different: 0 in a fade, or PUZZLE_FOREVER. */
int puzzle_cycle_rest(const PuzzleCycle *cycle);

/* How to draw it; each from 0 to 1. */
typedef struct {
    double opacity; /* of the puzzle as a whole */
    double picture; /* how far the whole picture has replaced the cells */
    double mixed;   /* how far the tiles have gone from home to their shuffled places */
} PuzzleStage;

PuzzleStage puzzle_cycle_stage(const PuzzleCycle *cycle);
