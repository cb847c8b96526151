/* The base of every custom-drawn board: cells that the mouse, the keyboard and a screen reader
 * can all reach. Arrows, Home, End, Page Up and Page Down move a cursor, which is framed while
 * the keyboard is in use; Enter, Space and a press of the first button activate a cell.
 *
 * A subclass draws in `draw_board`, not in GtkWidget's `draw`. It may override any event handler
 * and chain up for what it leaves; button, motion and leave events are already selected.
 * Name the board itself with announce_set_name().
 */
#pragma once

#include <gtk/gtk.h>

#define BOARD_TYPE_GRID (board_grid_get_type())
G_DECLARE_DERIVABLE_TYPE(BoardGrid, board_grid, BOARD, GRID, GtkDrawingArea)

struct _BoardGridClass {
    GtkDrawingAreaClass parent_class;

    void (*draw_board)(BoardGrid *grid, cairo_t *cr);
    /* What a screen reader says of the cell: "C7, two mines nearby". Newly allocated. */
    char *(*describe_cell)(BoardGrid *grid, int column, int row);
    /* May be NULL. The cursor is on the cell by then. */
    void (*activate_cell)(BoardGrid *grid, int column, int row);
    /* In the widget's coordinates. By default the cells are the largest squares of whole pixels
     * that fit, centred. The cursor skips a cell whose area is empty. */
    void (*get_cell_area)(BoardGrid *grid, int column, int row, GdkRectangle *area);
    /* May be NULL. */
    void (*cursor_moved)(BoardGrid *grid);
};

void board_grid_set_size(BoardGrid *grid, int columns, int rows);
int board_grid_get_columns(BoardGrid *grid);
int board_grid_get_rows(BoardGrid *grid);

void board_grid_get_cell_area(BoardGrid *grid, int column, int row, GdkRectangle *area);
gboolean board_grid_find_cell(BoardGrid *grid, double x, double y, int *column, int *row);
/* The cell under the pointer, if any. The cells left and entered are redrawn. */
gboolean board_grid_get_hover(BoardGrid *grid, int *column, int *row);

void board_grid_get_cursor(BoardGrid *grid, int *column, int *row);
void board_grid_set_cursor(BoardGrid *grid, int column, int row);
/* Moves the cursor there and calls `activate_cell`. */
void board_grid_activate(BoardGrid *grid, int column, int row);

void board_grid_redraw_cell(BoardGrid *grid, int column, int row);
/* Call after the state changed: it redraws, and tells screen readers the cells' new names. They
 * speak that of the cursor's cell; anything else that should be heard needs announce(). */
void board_grid_changed(BoardGrid *grid);
/* The same with no redrawing, for a board that redraws only the cells that differ. */
void board_grid_rename_cells(BoardGrid *grid);
