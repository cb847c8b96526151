/* Finds a strong guess for a set of possible secrets. Safe to call from any thread. */
#pragma once

#include "plugin/games/mastermind/rules/code.h"

#define SOLVER_MAX_BREADTH 128

/* Effort is counted in work and not in time, so that every machine gives the same advice. */
typedef struct {
    int breadth; /* how many promising guesses to play out, up to SOLVER_MAX_BREADTH */
    gint64 work; /* play out no more than fits in this, counted in pairs of codes scored */
} SolverEffort;

/* `codes` is ascending and not empty. Aims at the fewest guesses on average, and at needing no
 * more than `guesses_wanted` for any of the codes. */
Code solver_best_guess(const Code *codes, int count, int guesses_wanted, SolverEffort effort);
