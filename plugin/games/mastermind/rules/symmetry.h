/* Guesses that differ only in ways that the remaining codes cannot tell apart are equally good. */
#pragma once

#include "plugin/games/mastermind/rules/code.h"

/* Writes at least one guess of each such family, ascending, and returns how many it wrote.
 * `codes` is ascending. */
int symmetry_distinct_guesses(const Code *codes, int count, Code guesses[CODE_COUNT]);
