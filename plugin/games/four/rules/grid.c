#include "plugin/games/four/rules/grid.h"

#include <glib/gi18n-lib.h>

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

/* NULL if the move can be made. */
static char *find_fault(const Grid *grid, const char *move)
{
    guint number = grid->count + 1;
    if (*move < '1' || *move >= '1' + FOUR_COLUMNS) {
        g_autofree char *sign = g_utf8_substring(move, 0, 1);
        return g_strdup_printf(_("Move %u is “%s”, but the columns go from 1 to 7."), number, sign);
    }
    if (grid_winner(grid) != PLAYER_NONE)
        return g_strdup_printf(_("Move %u comes after the game was won."), number);
    if (grid_height(grid, (guint)(*move - '1')) == FOUR_ROWS)
        return g_strdup_printf(_("Move %u is in column %d, which is full."), number, *move - '0');
    return NULL;
}

gboolean grid_parse(Grid *grid, const char *columns, GError **error)
{
    *grid = (Grid){0};
    g_autofree char *text = g_utf8_make_valid(columns, -1);
    for (const char *move = text; *move; move++) {
        if (g_ascii_isspace(*move) || *move == ',')
            continue;
        g_autofree char *fault = find_fault(grid, move);
        if (fault) {
            g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, fault);
            return FALSE;
        }
        grid_drop(grid, (guint)(*move - '1'));
    }
    return TRUE;
}
