/* The field, with its columns' letters and its rows' numbers.
 *
 * Signals:
 *   "move-chosen" (guint cell): the player, being on turn, chose a closed cell.
 */
#pragma once

#include "plugin/games/minefield/table/field-scene.h"
#include "plugin/shell/board/board-grid.h"

#define MINE_TYPE_BOARD (mine_board_get_type())
G_DECLARE_FINAL_TYPE(MineBoard, mine_board, MINE, BOARD, BoardGrid)

/* These are hooks of the GameTable. */
GtkWidget *mine_board_new(const Scene *scene);
void mine_board_update(GtkWidget *widget, gboolean is_hurried);
BoardSize mine_board_fit(const Position *position, int width, int height);
void mine_board_go_to_last_move(GtkWidget *widget);

/* They show with the next update. */
void mine_board_set_notes(GtkWidget *widget, const FieldNotes *notes);
