/* The result, over the field until the player clicks it away. The winner's is a celebration, and
 * the loser's a quiet note. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/shell/table/scene.h"

#define DUEL_TYPE_BANNER (duel_banner_get_type())
G_DECLARE_FINAL_TYPE(DuelBanner, duel_banner, DUEL, BANNER, GtkDrawingArea)

/* Hidden at first. `scene` must outlive the banner. */
GtkWidget *duel_banner_new(const Scene *scene);
/* Comes when the scene has a new result, and goes when it has none. */
void duel_banner_update(DuelBanner *banner);
