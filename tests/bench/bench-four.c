/* Times the Four in a Row solver on seeded positions. With --list it prints them with their values
 * instead, for another solver to be given. */
#include <stdlib.h>
#include <time.h>

#include "plugin/games/four/engine/solver.h"

#define FEWEST_DISCS 12
#define MOST_DISCS 23
#define POSITIONS 600

static gboolean can_win_at_once(const Grid *grid)
{
    for (guint column = 0; column < FOUR_COLUMNS; column++) {
        guint row = grid_height(grid, column);
        if (row < FOUR_ROWS && discs_in_line(grid->of[grid_turn(grid)] | disc_at(column, row)))
            return TRUE;
    }
    return FALSE;
}

/* Random moves. A game in which anybody could have won at once is thrown away. */
static Grid random_grid(GRand *rand, guint discs, char *columns)
{
    Grid grid = {0};
    while (grid.count < discs) {
        guint column = (guint)g_rand_int_range(rand, 0, FOUR_COLUMNS);
        if (grid_height(&grid, column) == FOUR_ROWS)
            continue;
        columns[grid.count] = (char)('1' + column);
        grid_drop(&grid, column);
        if (can_win_at_once(&grid))
            grid = (Grid){0};
    }
    columns[discs] = '\0';
    return grid;
}

int main(int argc, char **argv)
{
    gboolean lists = argc == 2 && g_str_equal(argv[1], "--list");
    if (argc > 1 && !lists) {
        g_printerr("The only option is --list.\n");
        return 2;
    }
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    g_autoptr(Solver) solver = solver_new(SOLVER_NO_LIMIT, NULL);
    double total = 0;
    double slowest = 0;
    for (guint i = 0; i < POSITIONS; i++) {
        char columns[FOUR_CELLS + 1];
        Grid grid = random_grid(rand, FEWEST_DISCS + i % (MOST_DISCS - FEWEST_DISCS + 1), columns);
        clock_t start = clock();
        Value value = solver_value(solver, &grid);
        double ms = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
        total += ms;
        slowest = MAX(slowest, ms);
        if (lists)
            g_print("%s %d\n", columns, value);
    }
    if (!lists)
        g_print(
            "positions %d\ntotal_ms %.0f\nmean_ms %.2f\nslowest_ms %.0f\nsearched %" G_GUINT64_FORMAT
            "\n",
            POSITIONS, total, total / POSITIONS, slowest, solver_count_positions(solver));
    return EXIT_SUCCESS;
}
