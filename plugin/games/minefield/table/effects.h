/* What moves on the field after a click: a found mine pops, and a wave runs over opened cells.
 * Neither hides a cell, so the result can be read in the first frame. */
#pragma once

#include "plugin/games/minefield/table/frame.h"
#include "plugin/shell/board/animation.h"

typedef struct {
    GtkWidget *board;
    const FieldScene *scene;
    gboolean opened[FIELD_MAX_CELLS]; /* by the click; the owner sets these before a start */
    Animation animation;
    GdkRectangle reach;
    guint tick;
    guint frames;
} Effects;

/* For the scene's last click. Does nothing while the desktop's animations are off. */
void effects_start(Effects *effects, const Frame *frame);
void effects_stop(Effects *effects);
void effects_draw(const Effects *effects, const Frame *frame, cairo_t *cr);
