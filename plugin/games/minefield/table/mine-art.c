#include "plugin/games/minefield/table/mine-art.h"

#include <math.h>

#include "plugin/shell/board/paint.h"

#define MINE_SPIKES 8
#define MINE_DARK 0x2b3140
#define MINE_PALE 0xf0f3f8

static void fill_mine(cairo_t *cr, double x, double y, double radius, double rim)
{
    for (int spike = 0; spike < MINE_SPIKES; spike++) {
        double angle = 2 * G_PI * spike / MINE_SPIKES;
        cairo_move_to(cr, x, y);
        cairo_rel_line_to(cr, 0.88 * radius * cos(angle), 0.88 * radius * sin(angle));
    }
    cairo_save(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, (0.22 + 2 * rim) * radius);
    cairo_stroke(cr);
    cairo_restore(cr);
    paint_circle(cr, x, y, (0.66 + rim) * radius);
    cairo_fill(cr);
}

void art_mine_shape(cairo_t *cr, double x, double y, double radius)
{
    fill_mine(cr, x, y, radius, 0);
}

void art_mine(cairo_t *cr, double x, double y, double radius, gboolean pale)
{
    unsigned trim = pale ? MINE_DARK : MINE_PALE;
    paint_set_colour(cr, trim, 1);
    fill_mine(cr, x, y, radius, 0.1);
    paint_set_colour(cr, pale ? MINE_PALE : MINE_DARK, 1);
    fill_mine(cr, x, y, radius, 0);
    paint_set_colour(cr, trim, 0.9);
    paint_circle(cr, x - 0.22 * radius, y - 0.22 * radius, 0.15 * radius);
    cairo_fill(cr);
}

void art_icon(cairo_t *cr)
{
    static const unsigned TILES[] = {0x3b7be0, 0xb9c6da, 0xb9c6da, 0xe8663c};
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 2; column++) {
            paint_set_colour(cr, TILES[row * 2 + column], 1);
            paint_rounded_rectangle(cr, 0.04 + column * 0.48, 0.04 + row * 0.48, 0.44, 0.44, 0.1);
            cairo_fill(cr);
        }
    }
    art_mine(cr, 0.5, 0.5, 0.31, FALSE);
}
