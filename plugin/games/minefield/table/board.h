/* The field, with its columns' letters and its rows' numbers.
 *
 * Signals:
 *   "cell-chosen" (guint cell): the player, being on turn, chose a closed cell.
 */
#pragma once

#include "plugin/games/minefield/table/scene.h"
#include "plugin/shell/board/board-grid.h"

#define MINE_TYPE_BOARD (mine_board_get_type())
G_DECLARE_FINAL_TYPE(MineBoard, mine_board, MINE, BOARD, BoardGrid)

/* `scene` must outlive the board. Whenever it has changed, call mine_board_update() to redraw and
 * board_grid_rename_cells() to tell screen readers. */
GtkWidget *mine_board_new(const Scene *scene);
void mine_board_update(MineBoard *board);
/* Colours the band for the turn. It costs more than the cells do, so a result may go first. */
void mine_board_update_band(MineBoard *board);
void mine_board_go_to_last_move(MineBoard *board);
