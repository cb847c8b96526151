#include "plugin/games/four/rules/grid.h"

guint grid_height(const Grid *grid, guint column)
{
    guint row = 0;
    while ((grid->of[PLAYER_A] | grid->of[PLAYER_B]) & disc_at(column, row))
        row++;
    return row;
}

void grid_drop(Grid *grid, guint column)
{
    grid->of[grid_turn(grid)] |= disc_at(column, grid_height(grid, column));
    grid->count++;
}

Discs discs_in_line(Discs discs)
{
    static const guint steps[] = {1, FOUR_ROWS, FOUR_ROWS + 1, FOUR_ROWS + 2};
    Discs lines = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
        Discs pairs = discs & discs >> steps[i];
        Discs firsts = pairs & pairs >> 2 * steps[i];
        lines |= firsts | firsts << steps[i] | firsts << 2 * steps[i] | firsts << 3 * steps[i];
    }
    return lines;
}

Player grid_winner(const Grid *grid)
{
    if (discs_in_line(grid->of[PLAYER_A]))
        return PLAYER_A;
    return discs_in_line(grid->of[PLAYER_B]) ? PLAYER_B : PLAYER_NONE;
}
