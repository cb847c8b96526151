/* The upright board, under a lane with the columns' numbers. Any cell of a column drops into it. */
#pragma once

#include "plugin/shell/board/board-grid.h"
#include "plugin/shell/table/game-table.h"

#define FOUR_TYPE_BOARD (four_board_get_type())
G_DECLARE_FINAL_TYPE(FourBoard, four_board, FOUR, BOARD, BoardGrid)

/* These are hooks of the GameTable. */
GtkWidget *four_board_new(const Scene *scene);
void four_board_update(GtkWidget *widget, gboolean is_hurried);
BoardSize four_board_fit(const Position *position, int width, int height);
void four_board_go_to_last_move(GtkWidget *widget);
TypedKind four_board_read_keys(const Position *position, const char *keys);
void four_board_draw_icon(cairo_t *cr);

/* Shows where the last disc should have gone, from the next update on. NO_MOVE shows nothing. */
void four_board_set_better(GtkWidget *board, int column);
