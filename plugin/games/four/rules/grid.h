/* Four in a Row: the discs that are down, and what a drop does. */
#pragma once

#include "protocol/game/rules.h"

#define FOUR_COLUMNS 7
#define FOUR_ROWS 6
#define FOUR_CELLS (FOUR_COLUMNS * FOUR_ROWS)

/* A bit for each cell, column by column from the bottom. A spare bit above each column keeps a line
 * from running over into the next. */
typedef guint64 Discs;

typedef struct {
    Discs of[2];
    guint count;
} Grid;

extern const Rules four_rules;

/* The columns, from the most promising to the least. */
static const guint middle_first[FOUR_COLUMNS] = {3, 2, 4, 1, 5, 0, 6};

static inline const Grid *position_grid(const Position *position)
{
    return (const Grid *)position->state.bytes;
}

/* Row 0 is the bottom one. */
static inline Discs disc_at(guint column, guint row)
{
    return (Discs)1 << (column * (FOUR_ROWS + 1) + row);
}

static inline Player grid_turn(const Grid *grid)
{
    return grid->count % 2 == 0 ? PLAYER_A : PLAYER_B;
}

static inline Player grid_owner(const Grid *grid, Discs cell)
{
    return grid->of[PLAYER_A] & cell   ? PLAYER_A
           : grid->of[PLAYER_B] & cell ? PLAYER_B
                                       : PLAYER_NONE;
}

guint grid_height(const Grid *grid, guint column);
/* For the player on turn, into a column that is not full. */
void grid_drop(Grid *grid, guint column);
/* Those that lie in a line of four. */
Discs discs_in_line(Discs discs);
/* PLAYER_NONE while nobody has four in a row. */
Player grid_winner(const Grid *grid);

/* The game with these columns played, from 1 to 7. Spaces and commas may stand between them. An
 * impossible game fails with a G_OPTION_ERROR. */
gboolean grid_parse(Grid *grid, const char *columns, GError **error);
