/* Draws a play as it is at this moment. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/puzzle/rules/play.h"

typedef struct {
    const PuzzlePlay *play;
    cairo_surface_t *picture; /* cropped, and scaled to the board */
    int cell_width, cell_height;
    int hovered;   /* a cell, or PUZZLE_NO_CELL */
    int dragged;   /* likewise */
    GdkPoint drag; /* how far that one is from its place */
    gboolean dark;
    PangoLayout *numbers; /* NULL for no cell numbers */
} PuzzleScene;

/* With the board's top left corner at the origin. */
void puzzle_scene_draw(const PuzzleScene *scene, cairo_t *cr);
