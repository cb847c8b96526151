#include "plugin/games/four/engine/opponent.h"

static const guint middle_first[FOUR_COLUMNS] = {3, 2, 4, 1, 5, 0, 6};

/* For the player who drops into that column. A quicker win is worth more. */
static int value_of(const Grid *before, guint column, guint depth, int floor, int ceiling)
{
    Grid grid = *before;
    grid_drop(&grid, column);
    if (discs_in_line(grid.of[grid_turn(before)]))
        return (int)depth;
    if (depth == 1 || grid.count == FOUR_CELLS)
        return 0;
    for (guint i = 0; i < FOUR_COLUMNS && ceiling > floor; i++) {
        if (grid_height(&grid, middle_first[i]) == FOUR_ROWS)
            continue;
        int answer = value_of(&grid, middle_first[i], depth - 1, -ceiling, -floor);
        ceiling = MIN(ceiling, -answer);
    }
    return ceiling;
}

Move four_choose(const Position *position, OpponentLevel level, GRand *rand)
{
    static const guint depths[OPPONENT_LEVELS] = {1, 3, 6, 9};
    Move best = 0;
    double best_value = -G_MAXDOUBLE;
    for (Move column = 0; column < FOUR_COLUMNS; column++) {
        if (!position_allows(position, column))
            continue;
        /* Below the worth of any win: chance, which leans towards the middle, settles ties. */
        double whim = g_rand_double(rand) / (1 + ABS(column - FOUR_COLUMNS / 2));
        double value = whim + value_of(position_grid(position), column, depths[level], -FOUR_CELLS,
                                       FOUR_CELLS);
        if (value > best_value) {
            best = column;
            best_value = value;
        }
    }
    return best;
}
