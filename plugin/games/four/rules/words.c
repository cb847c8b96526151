#include "plugin/games/four/rules/words.h"

#include <glib/gi18n-lib.h>

char *four_name_cell(const Grid *grid, guint column, guint row, const char *const names[2])
{
    Player owner = grid_owner(grid, disc_at(column, row));
    if (owner == PLAYER_NONE)
        return g_strdup_printf(_("Column %u, row %u, empty"), column + 1, row + 1);
    /* Translators: %s is the name of the player whose disc lies there. */
    return g_strdup_printf(_("Column %u, row %u, %s"), column + 1, row + 1, names[owner]);
}

char *four_describe_goal(const Position *position)
{
    return g_strdup(_("Four discs in a row win."));
}

char *four_describe_move(const Position *position, const char *const names[2], Player reader)
{
    int column = position->last_move + 1;
    return position->last_by == reader
               ? g_strdup_printf(_("You played column %d."), column)
               : g_strdup_printf(_("%s played column %d."), names[position->last_by], column);
}
