/* Small pictures for the tests, drawn from a letter for each cell. */
#pragma once

#include "plugin/games/puzzle/rules/likeness.h"

/* Cells with the same letter look alike. A lower-case one is flat, "=" looks the same upside down,
 * and a capital looks different each way round. With NULL, all differ in every way. */
PuzzleLikeness *drawing_looks(const PuzzleRules *rules, const char *letters);
