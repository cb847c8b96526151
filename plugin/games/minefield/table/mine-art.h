/* The mine and the icon, which are not in the skin. */
#pragma once

#include <gtk/gtk.h>

/* A mine that belongs to nobody. It stands out from any background. */
void art_mine(cairo_t *cr, double x, double y, double radius, gboolean pale);
/* The same in the current colour alone. */
void art_mine_shape(cairo_t *cr, double x, double y, double radius);
/* The game's icon, in the square from (0, 0) to (1, 1). */
void art_icon(cairo_t *cr);
