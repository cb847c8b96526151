/* The board as a picture: where its cells are, and how it is drawn. Each guess has a column, with
 * its answer in the row after the pegs; the secret has the column after the last guess. */
#pragma once

#include "plugin/games/mastermind/rules/game.h"
#include "plugin/games/mastermind/ui/pegs.h"
#include "plugin/shell/board/animation.h"

#define SCENE_ANSWER_ROW CODE_PEGS
#define SCENE_MIN_WIDTH 340
#define SCENE_MIN_HEIGHT 180

typedef struct {
    const Mastermind *game;
    PegsStyle style;
    gboolean is_read_only;
    int contradicted;   /* the column to point out, or -1 */
    int lit_place;      /* the cell of the current column that the pointer is on, or -1 */
    int next_place;     /* where the next digit or click in the tray goes */
    int dragged_colour; /* or MASTERMIND_NO_PEG */
    double drag_x, drag_y;
    Animation answering;  /* the newest answer appears */
    Animation revealing;  /* the cover comes off the secret */
    Animation cheering;   /* pegs rain on a win */
    const char *headline; /* over the board, or NULL */
} Scene;

int scene_secret_column(const Mastermind *game);
/* Empty for the secret's answer row. */
GdkRectangle scene_cell_area(const Mastermind *game, GtkWidget *widget, int column, int row);
void scene_draw(const Scene *scene, GtkWidget *widget, cairo_t *cr);

/* Centred on (x, y), in the widget's font and the current colour. */
void scene_draw_text(GtkWidget *widget, cairo_t *cr, const char *text, double x, double y,
                     double size);
