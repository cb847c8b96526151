/* How one cell of the board looks. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/minefield/table/field-scene.h"

/* Everything that decides it, so that a cell is redrawn only when its look has changed. */
typedef struct {
    int value; /* as in a Field */
    gboolean unfound;
    gboolean last;
    TrailMark mark;
    Player marked; /* whose cascade it was, or PLAYER_NONE */
    Player pending;
    Player next;
    int percent;    /* the chance of a mine, or -1 */
    gboolean plain; /* in spite of that */
    gboolean better;
} CellLook;

CellLook cell_art_look(const FieldScene *scene, guint cell);
void cell_art_draw(GtkWidget *board, cairo_t *cr, const CellLook *look, const GdkRectangle *area);
void cell_art_draw_hover(cairo_t *cr, Player player, const GdkRectangle *area);
