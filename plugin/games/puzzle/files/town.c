#include "plugin/games/puzzle/files/town.h"

#include <cairo.h>
#include <math.h>

/* Everything is drawn at this size, and scaled. */
#define WIDTH 800
#define HEIGHT 600
#define STREETS 6
#define WALLS 6
#define SHORE 515

typedef struct {
    unsigned sky[2], sun, cloud, hills, water, window;
    unsigned walls[WALLS];
    unsigned roofs[2];
    unsigned tree;
} Palette;

/* clang-format off */
static const Palette palettes[] = {
    {{0x3d8fe0, 0xd4efff}, 0xffe066, 0xffffff, 0x6fae7b, 0x1f8fb8, 0x27476b,
     {0xf6d365, 0xf28f6b, 0xfaf3e0, 0x8fd0c9, 0xe8a0b4, 0x9db7e8}, {0xc1492e, 0x55607a}, 0x2f8f4f},
    {{0x5b3f9e, 0xffb36b}, 0xfff1b8, 0xffc2b0, 0x8a5a8c, 0x6a4c9c, 0xffe9a0,
     {0xe9825c, 0xc95d7b, 0xf4bb7a, 0x9a6bb0, 0xf0d2b0, 0x6f83b8}, {0x6e2f4a, 0x3f3566}, 0x3f6b5c},
    {{0x0f1c4d, 0x3f6aa8}, 0xf4f1dc, 0x7488bd, 0x263f70, 0x16336b, 0xffd95a,
     {0x5a6fb5, 0x8a68ad, 0x3f8aa0, 0xb0708f, 0x7f94c4, 0x4f5690}, {0x232a52, 0x5a2f52}, 0x1f6158},
    {{0x7fa8d6, 0xfbe6e0}, 0xffd9a0, 0xffffff, 0xc4d3e8, 0x5f93bd, 0xffdf80,
     {0xb83a3a, 0xe0a63c, 0x3f6f9e, 0x4f8a6b, 0x8a5a44, 0xd9774a}, {0xf7fbff, 0xdde8f5}, 0x2a6157},
    {{0x2fa3a8, 0xfdf0c4}, 0xff8f4f, 0xfff8e6, 0xc9954a, 0x24808f, 0x4a3328,
     {0xf2e3c6, 0xe6b566, 0xcf7a4a, 0xa8b87a, 0xf5c9a8, 0x8fb0b5}, {0x9c3a26, 0x5f4a42}, 0xd9622b},
    {{0x1569c7, 0xa8e0f7}, 0xfff3a8, 0xffffff, 0xb8a27a, 0x0fa8c4, 0x1c5fb8,
     {0xffffff, 0xf5ecdc, 0xffd9c2, 0xdcebf7, 0xfff0b0, 0xf7c9dc}, {0x1f63c4, 0xd9693c}, 0xd6408f},
};
/* clang-format on */

typedef struct {
    cairo_t *cr;
    GRand *dice;
    const Palette *palette;
} Painter;

/* One call to a statement, so that every compiler throws the dice in the same order. */
static int roll(const Painter *painter, int least, int most)
{
    return g_rand_int_range(painter->dice, least, most + 1);
}

static double channel(unsigned rgb, int index)
{
    return (rgb >> (16 - 8 * index) & 0xff) / 255.0;
}

static void fill(const Painter *painter, unsigned rgb, double light, double alpha)
{
    cairo_set_source_rgba(painter->cr, channel(rgb, 0) * light, channel(rgb, 1) * light,
                          channel(rgb, 2) * light, alpha);
    cairo_fill(painter->cr);
}

static void add_disc(cairo_t *cr, double x, double y, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
}

static void add_peak(cairo_t *cr, double x, double y, double width, double height)
{
    cairo_move_to(cr, x, y);
    cairo_line_to(cr, x + width / 2, y - height);
    cairo_line_to(cr, x + width, y);
    cairo_close_path(cr);
}

static void add_arch(cairo_t *cr, double x, double y, double width, double height)
{
    cairo_move_to(cr, x, y);
    cairo_arc(cr, x + width / 2, y - height + width / 2, width / 2, G_PI, 0);
    cairo_line_to(cr, x + width, y);
    cairo_close_path(cr);
}

/* The sun's rings and the clouds tell one cell of sky from the next. */
static void paint_sky(const Painter *painter)
{
    cairo_t *cr = painter->cr;
    const Palette *palette = painter->palette;
    cairo_pattern_t *sky = cairo_pattern_create_linear(0, 0, 0, HEIGHT * 0.45);
    for (int stop = 0; stop < 2; stop++)
        cairo_pattern_add_color_stop_rgb(sky, stop, channel(palette->sky[stop], 0),
                                         channel(palette->sky[stop], 1),
                                         channel(palette->sky[stop], 2));
    cairo_set_source(cr, sky);
    cairo_paint(cr);
    cairo_pattern_destroy(sky);
    int sun = roll(painter, 80, WIDTH - 80);
    for (int ring = 0; ring < 9; ring++) {
        add_disc(cr, sun, 60, 34 + ring * ring * 9);
        fill(painter, palette->sun, 1, ring == 0 ? 1 : 0.3 / (ring + 2));
    }
    for (int x = -30; x < WIDTH; x += roll(painter, 95, 135)) {
        int y = roll(painter, 30, 105);
        int size = roll(painter, 9, 17);
        add_arch(cr, x, y, size * 2, size * 1.1);
        add_arch(cr, x + size, y, size * 2.6, size * 2);
        add_arch(cr, x + size * 3, y, size * 2, size * 1.3);
        fill(painter, palette->cloud, 1, 0.85);
    }
    for (int x = -120; x < WIDTH; x += roll(painter, 70, 130)) {
        add_peak(cr, x - 100, 360, 520, roll(painter, 190, 270));
        fill(painter, palette->hills, roll(painter, 80, 110) / 100.0, 1);
    }
}

static void paint_tree(const Painter *painter, double x, double ground)
{
    int size = roll(painter, 15, 24);
    cairo_rectangle(painter->cr, x - 3, ground - 40, 6, 40);
    fill(painter, 0x5a3d2b, 1, 1);
    add_disc(painter->cr, x, ground - 26 - size, size);
    fill(painter, painter->palette->tree, 1, 1);
    add_disc(painter->cr, x - size * 0.25, ground - 26 - size * 1.25, size * 0.6);
    fill(painter, painter->palette->tree, 1.2, 1);
}

static void paint_house(const Painter *painter, double x, double ground, int width)
{
    cairo_t *cr = painter->cr;
    const Palette *palette = painter->palette;
    gboolean is_tower = width < 46;
    int height = roll(painter, 48, 78) + (is_tower ? 40 : 0);
    unsigned wall = palette->walls[roll(painter, 0, WALLS - 1)];
    double top = ground - height;
    cairo_rectangle(cr, x, top, width, SHORE - top);
    fill(painter, wall, 1, 1);
    cairo_rectangle(cr, x + width - 6, top, 6, SHORE - top);
    cairo_rectangle(cr, x, top, width, 4);
    fill(painter, wall, 0.8, 1);
    if (roll(painter, 0, 5) == 0)
        add_arch(cr, x + 2, top, width - 4, width / 2.0);
    else
        add_peak(cr, x - 4, top, width + 8, is_tower ? 44 : roll(painter, 18, 32));
    fill(painter, palette->roofs[roll(painter, 0, 1)], 1, 1);
    int across = width / 22;
    for (int floor = 1; floor * 25 < SHORE - top - 4; floor++) {
        for (int i = 0; i < across; i++) {
            add_arch(cr, x + (width - 6.0) * (i + 0.5) / across - 5, top + floor * 25, 10, 15);
            fill(painter, palette->window, roll(painter, 0, 4) ? 1 : 0.55, 1);
        }
    }
}

/* From the top of the hill down to the quay. */
static void paint_streets(const Painter *painter)
{
    int summit = roll(painter, 0, WIDTH);
    for (int street = STREETS - 1; street >= 0; street--) {
        for (int x = -roll(painter, 0, 40); x < WIDTH;) {
            double rise = 52 + 16 * cos((x - summit) * G_PI / WIDTH * 1.4);
            double ground = SHORE - street * rise;
            int width = roll(painter, 40, 88);
            paint_house(painter, x, ground, width);
            if (roll(painter, 0, 2) == 0)
                paint_tree(painter, x, ground);
            x += width;
        }
    }
}

static void paint_harbour(const Painter *painter)
{
    cairo_t *cr = painter->cr;
    const Palette *palette = painter->palette;
    for (int band = 0; band < 5; band++) {
        cairo_rectangle(cr, 0, SHORE + band * 17, WIDTH, HEIGHT);
        fill(painter, palette->water, 1.15 - band * 0.09, 1);
    }
    for (int ripple = 0; ripple < 130; ripple++) {
        int x = roll(painter, -20, WIDTH);
        int y = roll(painter, SHORE + 4, HEIGHT);
        cairo_rectangle(cr, x, y, roll(painter, 10, 40), 2);
        fill(painter, palette->walls[ripple % WALLS], 1, 0.45);
    }
    for (int x = roll(painter, 0, 40); x < WIDTH; x += roll(painter, 85, 150)) {
        int y = roll(painter, SHORE + 35, HEIGHT - 18);
        cairo_move_to(cr, x, y);
        cairo_curve_to(cr, x + 8, y + 17, x + 50, y + 17, x + 60, y);
        fill(painter, palette->walls[roll(painter, 0, WALLS - 1)], 0.85, 1);
        add_peak(cr, x + 10, y - 3, 40, roll(painter, 36, 56));
        fill(painter, 0xfffdf5, 1, 1);
        cairo_rectangle(cr, x + 29, y - 34, 2, 34);
        fill(painter, 0x5a3d2b, 1, 1);
    }
}

static GdkPixbuf *to_pixbuf(cairo_surface_t *surface, int width, int height)
{
    GdkPixbuf *pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, width, height);
    cairo_surface_flush(surface);
    const guint32 *from = (const void *)cairo_image_surface_get_data(surface);
    for (gsize y = 0; y < (gsize)height; y++) {
        guchar *to = gdk_pixbuf_get_pixels(pixbuf) + y * gdk_pixbuf_get_rowstride(pixbuf);
        for (int x = 0; x < width; x++, from++) {
            for (int shift = 16; shift >= 0; shift -= 8)
                *to++ = *from >> shift & 0xff;
        }
    }
    return pixbuf;
}

GdkPixbuf *puzzle_town_paint(guint32 seed, int width)
{
    int height = width * HEIGHT / WIDTH;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    Painter painter = {.cr = cairo_create(surface), .dice = dice};
    painter.palette = &palettes[roll(&painter, 0, G_N_ELEMENTS(palettes) - 1)];
    cairo_scale(painter.cr, (double)width / WIDTH, (double)height / HEIGHT);
    paint_sky(&painter);
    paint_streets(&painter);
    paint_harbour(&painter);
    cairo_destroy(painter.cr);
    GdkPixbuf *pixbuf = to_pixbuf(surface, width, height);
    cairo_surface_destroy(surface);
    return pixbuf;
}
