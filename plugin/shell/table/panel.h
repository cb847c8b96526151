/* A player's panel, or what is left to play for between the two. Each is laid out for the shape
 * that it is given: tall beside the board, or low above it. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/shell/table/scene.h"

#define DUEL_TYPE_PANEL (duel_panel_get_type())
G_DECLARE_FINAL_TYPE(DuelPanel, duel_panel, DUEL, PANEL, GtkDrawingArea)

/* PLAYER_NONE gives the one between. `scene` must outlive the panel. */
GtkWidget *duel_panel_new(const Scene *scene, Player player);
void duel_panel_update(DuelPanel *panel);
