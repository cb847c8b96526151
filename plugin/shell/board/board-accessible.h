/* What a screen reader sees of a BoardGrid: a panel with a button for each cell, row by row.
 * They are not table cells, because Orca would read a whole row at each step down, and would
 * keep quiet when the cell under the cursor changes. */
#pragma once

#include <gtk/gtk.h>

GType board_accessible_get_type(void);

void board_accessible_resized(AtkObject *accessible);
void board_accessible_cells_changed(AtkObject *accessible);
/* The cursor moved, or the board gained or lost the focus. */
void board_accessible_focus_changed(AtkObject *accessible);
