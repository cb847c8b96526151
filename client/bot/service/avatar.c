#include "client/bot/service/avatar.h"

#include "skins/board/small-png.h"
#include "skins/paint.h"

#define SIZE 96
#define BLUE 0x3478d8
#define WHITE 0xffffff
#define INK 0x27344a
#define RED 0xe0382f
#define YELLOW 0xffd45e

static void fill(cairo_t *cr, unsigned colour)
{
    paint_set_colour(cr, colour, 1);
    cairo_fill(cr);
}

/* A robot with a flag for an aerial. It stays inside the circle to which clients crop it. */
GBytes *avatar_draw(void)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, SIZE, SIZE);
    cairo_t *cr = cairo_create(surface);
    paint_set_colour(cr, BLUE, 1);
    cairo_paint(cr);

    cairo_move_to(cr, 50, 10);
    cairo_line_to(cr, 67, 17);
    cairo_line_to(cr, 50, 24);
    fill(cr, RED);
    paint_rounded_rectangle(cr, 13, 46, 70, 16, 4);
    fill(cr, YELLOW);
    cairo_rectangle(cr, 46, 10, 4, 22);
    fill(cr, WHITE);
    paint_rounded_rectangle(cr, 20, 30, 56, 48, 12);
    fill(cr, WHITE);
    paint_circle(cr, 36, 49, 6);
    paint_circle(cr, 60, 49, 6);
    fill(cr, INK);
    cairo_set_line_width(cr, 4);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_arc(cr, 48, 54, 15, 0.27 * G_PI, 0.73 * G_PI);
    cairo_stroke(cr);

    cairo_destroy(cr);
    GBytes *png = small_png_from(surface);
    cairo_surface_destroy(surface);
    return png;
}
