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

/* The largest side that the board fills exactly, up to `room`; and the part that its labels take.
 */
int mine_board_fit(int room, int *margin);
void mine_board_go_to_last_move(MineBoard *board);
