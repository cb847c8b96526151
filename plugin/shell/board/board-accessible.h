/* What a screen reader sees of a BoardGrid: a panel with a button for each cell, row by row.
 * They are not table cells, because Orca would read a whole row at each step down, and would
 * keep quiet when the cell under the cursor changes. */
#pragma once

#include <gtk/gtk.h>

typedef struct _BoardGrid BoardGrid;

/* What the accessible asks of its widget. Each is as in board-grid.h. */
#define BOARD_TYPE_CELLS (board_cells_get_type())
G_DECLARE_INTERFACE(BoardCells, board_cells, BOARD, CELLS, GtkWidget)

struct _BoardCellsInterface {
    GTypeInterface parent;

    int (*get_columns)(BoardGrid *grid);
    int (*get_rows)(BoardGrid *grid);
    char *(*describe_cell)(BoardGrid *grid, int column, int row);
    void (*get_cell_area)(BoardGrid *grid, int column, int row, GdkRectangle *area);
    gboolean (*find_cell)(BoardGrid *grid, double x, double y, int *column, int *row);
    void (*get_cursor)(BoardGrid *grid, int *column, int *row);
    void (*set_cursor)(BoardGrid *grid, int column, int row);
    void (*activate)(BoardGrid *grid, int column, int row);
};

GType board_accessible_get_type(void);

void board_accessible_resized(AtkObject *accessible);
void board_accessible_cells_changed(AtkObject *accessible);
/* The cursor moved, or the board gained or lost the focus. */
void board_accessible_focus_changed(AtkObject *accessible);
