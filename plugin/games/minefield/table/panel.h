/* A player's panel, or the count of mines left between the two. Each is laid out for the shape
 * that it is given: tall beside the board, or low above it. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/minefield/table/scene.h"

#define MINE_TYPE_PANEL (mine_panel_get_type())
G_DECLARE_FINAL_TYPE(MinePanel, mine_panel, MINE, PANEL, GtkDrawingArea)

/* PLAYER_NONE gives the count of mines. `scene` must outlive the panel. */
GtkWidget *mine_panel_new(const Scene *scene, Player player);
void mine_panel_update(MinePanel *panel);
