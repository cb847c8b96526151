/* Both players' boards, each the solo game's, with the tray of pegs under the player's own. */
#pragma once

#include "plugin/shell/table/game-table.h"

GtkWidget *race_board_new(const Scene *scene);
void race_board_update(GtkWidget *widget, gboolean is_hurried);
BoardSize race_board_fit(const Position *position, int width, int height);
void race_board_go_to_last_move(GtkWidget *widget);
