/* The puzzle's picture as the display server keeps it, cropped and at the board's size. The decoded
 * picture is let go, and read again once the board has had another size for a moment. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/puzzle/rules/play.h"

typedef struct PuzzleCanvas PuzzleCanvas;

/* For the play's current puzzle, whose picture this is. `widget` must outlive it. */
PuzzleCanvas *puzzle_canvas_new(GtkWidget *widget, const PuzzlePlay *play, GdkPixbuf *picture);
void puzzle_canvas_free(PuzzleCanvas *canvas);
PuzzleArea puzzle_canvas_crop(const PuzzleCanvas *canvas);
/* Borrowed. The size is in the widget's pixels. */
cairo_surface_t *puzzle_canvas_surface(PuzzleCanvas *canvas, GtkRequisition size);
/* A widget that shows the picture as large as there is room for. */
GtkWidget *puzzle_canvas_widget(PuzzleCanvas *canvas);
