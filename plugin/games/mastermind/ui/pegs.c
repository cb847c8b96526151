#include "plugin/games/mastermind/ui/pegs.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plugin/games/mastermind/rules/code.h"
#include "plugin/shell/board/paint.h"
#include "protocol/game/board.h"

#define WHITE 0xffffff
#define BLACK 0x1a1a1e

/* Each pattern adds its outline to the path, on a peg of radius 1 around the origin. */

static void trace_spikes(cairo_t *cr, int corners, double outer, double inner, double drop)
{
    for (int i = 0; i < corners; i++) {
        double angle = 2 * G_PI * i / corners;
        double reach = i % 2 == 0 ? outer : inner;
        cairo_line_to(cr, reach * sin(angle), drop - reach * cos(angle));
    }
    cairo_close_path(cr);
}

static void trace_ring(cairo_t *cr)
{
    cairo_arc(cr, 0, 0, 0.56, 0, 2 * G_PI);
    cairo_new_sub_path(cr);
    cairo_arc_negative(cr, 0, 0, 0.31, 2 * G_PI, 0);
}

static void trace_triangle(cairo_t *cr)
{
    trace_spikes(cr, 3, 0.65, 0.65, 0.03);
}

static void trace_star(cairo_t *cr)
{
    trace_spikes(cr, 10, 0.7, 0.3, 0.02);
}

static void trace_cross(cairo_t *cr)
{
    paint_rounded_rectangle(cr, -0.6, -0.16, 1.2, 0.32, 0.06);
    paint_rounded_rectangle(cr, -0.16, -0.6, 0.32, 1.2, 0.06);
}

static void trace_stripes(cairo_t *cr)
{
    for (int stripe = -1; stripe <= 1; stripe++)
        paint_rounded_rectangle(cr, -0.5, 0.4 * stripe - 0.1, 1, 0.2, 0.06);
}

static void trace_square(cairo_t *cr)
{
    paint_rounded_rectangle(cr, -0.43, -0.43, 0.86, 0.86, 0.06);
}

static void trace_diamond(cairo_t *cr)
{
    trace_spikes(cr, 4, 0.68, 0.44, 0);
}

static void trace_moon(cairo_t *cr)
{
    cairo_arc(cr, 0, 0, 0.6, 0.3 * G_PI, 1.7 * G_PI);
    cairo_curve_to(cr, -0.3, -0.45, -0.3, 0.45, 0.6 * cos(0.3 * G_PI), 0.6 * sin(0.3 * G_PI));
}

static const struct {
    void (*trace)(cairo_t *cr);
    const char *names[PEGS_PATTERNS + 1];
} pegs[CODE_COLOURS] = {
    /* Translators: Mastermind's pegs as a screen reader names them: by colour and pattern, by
     * colour alone and by pattern alone. */
    {trace_ring, {N_("red ring"), N_("red"), N_("ring")}},
    {trace_triangle, {N_("orange triangle"), N_("orange"), N_("triangle")}},
    {trace_star, {N_("yellow star"), N_("yellow"), N_("star")}},
    {trace_cross, {N_("green cross"), N_("green"), N_("cross")}},
    {trace_stripes, {N_("turquoise stripes"), N_("turquoise"), N_("stripes")}},
    {trace_square, {N_("blue square"), N_("blue"), N_("square")}},
    {trace_diamond, {N_("purple diamond"), N_("purple"), N_("diamond")}},
    {trace_moon, {N_("pink moon"), N_("pink"), N_("moon")}},
};

void pegs_draw(cairo_t *cr, double x, double y, double radius, int colour, PegsStyle style)
{
    gboolean plain = style == PEGS_PATTERNS;
    PegPaint paint = board_peg_paint((guint)colour + 1);
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_translate(cr, x, y);
    cairo_scale(cr, radius, radius);
    paint_circle(cr, 0, 0, 1);
    paint_set_colour(cr, plain ? WHITE : paint.colour, 1);
    cairo_fill(cr);

    double rim = MAX(0.06, 1 / radius);
    paint_circle(cr, 0, 0, 1 - rim / 2);
    paint_set_colour(cr, BLACK, plain ? 1 : 0.25);
    cairo_set_line_width(cr, rim);
    cairo_stroke(cr);

    if (style != PEGS_COLOURS) {
        pegs[colour].trace(cr);
        paint_set_colour(cr, plain ? BLACK : paint.ink, 1);
        cairo_fill(cr);
    }
    cairo_restore(cr);
}

const char *pegs_name(int colour, PegsStyle style)
{
    return _(pegs[colour].names[style]);
}
