/* Four in a Row in words, the same for a window and for a guest. Each string is new. */
#pragma once

#include "plugin/games/four/rules/grid.h"

/* Row 0 is the bottom one. */
char *four_name_cell(const Grid *grid, guint column, guint row, const char *const names[2]);
char *four_describe_goal(const Position *position);
/* The last move, of which there is one. */
char *four_describe_move(const Position *position, const char *const names[2], Player reader);
