#include "plugin/games/four/engine/opponent.h"

#include "plugin/games/four/engine/solver.h"

/* With fewer discs down the solver would hardly ever finish in time. */
#define SOLVED_FROM 6
/* From this many discs on, the solver is given as long as it needs. */
#define EXACT_FROM 12
/* Before that, it gets these many positions: about a fifth of a second. */
#define OPENING_LIMIT 2000000
/* A draw is answered on the main thread. */
#define DRAW_LIMIT 200000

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

/* The columns, the best first, by what can be seen `depth` moves ahead. */
static void rank_columns(const Grid *grid, guint depth, GRand *rand, guint *ranked)
{
    double values[FOUR_COLUMNS];
    for (guint column = 0; column < FOUR_COLUMNS; column++) {
        /* Below the worth of any win: chance, which leans towards the middle, settles ties. */
        double whim = g_rand_double(rand) / (1 + ABS((int)column - FOUR_COLUMNS / 2));
        values[column] = grid_height(grid, column) == FOUR_ROWS
                             ? -G_MAXDOUBLE
                             : whim + value_of(grid, column, depth, -FOUR_CELLS, FOUR_CELLS);
        guint place = column;
        for (; place > 0 && values[ranked[place - 1]] < values[column]; place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = column;
    }
}

Move four_choose(const Position *position, OpponentLevel level, GRand *rand)
{
    static const guint depths[OPPONENT_LEVELS] = {1, 3, 6, 8};
    const Grid *grid = position_grid(position);
    guint ranked[FOUR_COLUMNS];
    rank_columns(grid, depths[level], rand, ranked);
    if (level < OPPONENT_EXPERT || grid->count < SOLVED_FROM)
        return (Move)ranked[0];
    g_autoptr(Solver) solver =
        solver_new(grid->count < EXACT_FROM ? OPENING_LIMIT : SOLVER_NO_LIMIT, NULL);
    Value value = solver_value(solver, grid);
    int column = value == VALUE_UNKNOWN ? NO_MOVE : solver_find_move(solver, grid, value, ranked);
    return (Move)(column == NO_MOVE ? ranked[0] : (guint)column);
}

gboolean four_takes_draw(const Position *position)
{
    g_autoptr(Solver) solver = solver_new(DRAW_LIMIT, NULL);
    return solver_value(solver, position_grid(position)) <= VALUE_DRAW;
}
