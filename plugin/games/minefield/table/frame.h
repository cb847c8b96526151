/* What surrounds the cells: their letters and numbers, on a band that shows whose turn it is. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/minefield/table/field-scene.h"

/* In pixels, but for the count. */
typedef struct {
    int count; /* of cells along a side */
    int cell;
    int margin; /* the band above and to the left, with the labels */
    int edge;   /* the band below and to the right */
    int rim;    /* of the field's colour, all round */
    int side;
} Frame;

/* The largest that fits into a square of this side, or else the smallest that can be played. */
Frame frame_fit(FieldShape shape, int room);
GdkRectangle frame_cell_area(const Frame *frame, int cell);
/* The cells and their rim. */
GdkRectangle frame_field_area(const Frame *frame);

void frame_draw_band(const Frame *frame, GtkWidget *board, cairo_t *cr, const FieldScene *scene);
void frame_redraw_band(const Frame *frame, GtkWidget *board);
