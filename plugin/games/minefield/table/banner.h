/* The result, over the field until the player clicks it away. The winner's is a celebration, and
 * the loser's a quiet note. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/minefield/table/scene.h"

#define MINE_TYPE_BANNER (mine_banner_get_type())
G_DECLARE_FINAL_TYPE(MineBanner, mine_banner, MINE, BANNER, GtkDrawingArea)

/* Hidden at first. `scene` must outlive the banner. */
GtkWidget *mine_banner_new(const Scene *scene);
/* Comes when the scene has a new result, and goes when it has none. */
void mine_banner_update(MineBanner *banner);
