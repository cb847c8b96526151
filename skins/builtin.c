#include "skins/builtin.h"

#include <math.h>

#include "skins/outline.h"
#include "skins/paint.h"

/* The outlines are drawn on a square of this size. */
#define UNITS 32.0

const BuiltinSkin builtin_light = {
    .colours = {0x1f66d6, 0xc94707, 0xfafbfc, 0x1b2330},
    .closed = 0xb5c1d1,
    .open = {0xeef1f5, 0xe2edfa, 0xe0f2e3, 0xfcf0d2, 0xfce3d6, 0xfadde4, 0xefe0f7, 0xdbf0f0,
             0xe0e3e8},
    .digits = {0, 0x1d55a6, 0x1b6b35, 0x855400, 0xa33a0c, 0xa81c47, 0x6e2f9e, 0x0b6468, 0x2b323d},
    .emblem = 0xffffff,
    .trophy = 0xd99a06,
    .rounding = 5,
    .stroke = 3.3,
};

const BuiltinSkin builtin_dark = {
    .colours = {0x6fb1ff, 0xff9d57, 0x1d2026, 0xffffff},
    .closed = 0x56627a,
    .open = {0x272b33, 0x243144, 0x23372c, 0x3a3422, 0x402e25, 0x402731, 0x352a45, 0x21383b,
             0x353943},
    .digits = {0, 0x9cc6ff, 0x8fdca3, 0xf5d272, 0xffab82, 0xff9db8, 0xd4aefc, 0x7fdfe0, 0xe8ebf0},
    .emblem = 0x14181f,
    .trophy = 0xffcb45,
    .rounding = 5,
    .stroke = 3.3,
};

const BuiltinSkin builtin_contrast = {
    .colours = {0x4fd8ff, 0xffdf00, 0x000000, 0xffffff},
    .closed = 0x858585,
    .open = {0x1a1a1a, 0x1a1a1a, 0x1a1a1a, 0x1a1a1a, 0x1a1a1a, 0x1a1a1a, 0x1a1a1a, 0x1a1a1a,
             0x1a1a1a},
    .digits = {0, 0xffffff, 0xffffff, 0xffffff, 0xffffff, 0xffffff, 0xffffff, 0xffffff, 0xffffff},
    .emblem = 0x000000,
    .trophy = 0xffdf00,
    .rounding = 0,
    .stroke = 3.8,
};

static const char *const digits[] = {
    [1] = "M12.6 11.6 L17 8.5 L17 23.5",
    [2] = "M11.4 12.2 C12 7 20.5 7.2 20.5 12.8 C20.5 16 15.5 19 11.3 23.5 L21 23.5",
    [3] = "M11.6 10.7 C13.6 7.1 20.3 7.7 20.2 12 C20.1 14.6 17.6 15.7 15.3 15.7"
          "C18.2 15.7 20.8 16.8 20.8 19.6 C20.8 24.4 13.2 25 11.2 21.1",
    [4] = "M19 23.5 L19 8.5 L18.2 8.5 L10.2 19.6 L22 19.6",
    [5] = "M20 8.5 L12.8 8.5 L12 15.3 C15.5 12.9 20.8 14.2 20.8 18.8 C20.8 24.4 13.4 25 11.3 21.3",
    [6] = "M19.2 8.6 C14 7.6 11.2 12.5 11.2 18.8 O16 18.8 4.8",
    [7] = "M11 8.5 L21 8.5 L14.5 23.5",
    [8] = "M16 15.6 C10.5 15.4 10.5 8.4 16 8.4 C21.5 8.4 21.5 15.4 16 15.6"
          "C9.4 15.8 9.4 23.6 16 23.6 C22.6 23.6 22.6 15.8 16 15.6",
};

static const char flag[] = "M10.5 7.5 L24 12.7 L11.2 17.8 L11.2 24.5 L10.5 24.5 Z";
static const char diamond[] = "M16 7 L23.5 16 L16 25 L8.5 16 Z";
static const char pole[] = "M6.5 3 L6.5 29.5";
/* The first player's cloth waves, and the second's has a swallow's tail. */
static const char *const cloths[] = {
    "M7 5 C14 0.5 20 9.5 28.5 4.5 L28.5 18 C20 23 14 14 7 18.5 Z",
    "M7 4.5 L29 4.5 L22 11.7 L29 19 L7 19 Z",
};
static const char cup[] = "M9.5 4.5 L22.5 4.5 C22.5 13 21 17.5 16.5 19 L16.5 25.5 L21 26.5 L21 27.5"
                          "L11 27.5 L11 26.5 L15.5 25.5 L15.5 19 C11 17.5 9.5 13 9.5 4.5 Z";
static const char handles[] = "M9 7.5 L4.5 7.5 C4.5 12.5 7 15 11.5 15.5"
                              "M23 7.5 L27.5 7.5 C27.5 12.5 25 15 20.5 15.5";
static const char star[] = "M16 6.5 L17.2 9.4 L20.3 9.6 L17.9 11.6 L18.6 14.6 L16 13 L13.4 14.6"
                           "L14.1 11.6 L11.7 9.6 L14.8 9.4 Z";

static void stroke(cairo_t *cr, const char *outline, unsigned colour, double width)
{
    outline_add(cr, outline);
    paint_set_colour(cr, colour, 1);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

/* Stroked as well, which rounds its corners. */
static void fill(cairo_t *cr, const char *outline, unsigned colour, double rounding)
{
    stroke(cr, outline, colour, rounding);
    outline_add(cr, outline);
    cairo_fill(cr);
}

/* Leaves the origin at the corner of a square that is centred on the cell. */
static void draw_cell(const BuiltinSkin *skin, cairo_t *cr, unsigned colour, int pixels)
{
    double gap = fmax(1, round(pixels / 17.0));
    double inset = floor(gap / 2);
    paint_rounded_rectangle(cr, inset, inset, pixels - gap, pixels - gap,
                            skin->rounding * pixels / UNITS);
    paint_set_colour(cr, colour, 1);
    cairo_fill(cr);
    cairo_translate(cr, inset - gap / 2, inset - gap / 2);
}

static void draw_figure(const BuiltinSkin *skin, cairo_t *cr, SkinPicture picture)
{
    if (picture > SKIN_BLANK && picture < SKIN_CLOSED) {
        stroke(cr, digits[picture], skin->digits[picture], skin->stroke);
    } else if (picture == SKIN_MARK_FIRST || picture == SKIN_MARK_SECOND) {
        fill(cr, picture == SKIN_MARK_FIRST ? flag : diamond, skin->emblem, 2);
    } else if (picture == SKIN_TURN_FIRST || picture == SKIN_TURN_SECOND) {
        unsigned colour = skin->colours[picture - SKIN_TURN_FIRST];
        /* The rim keeps a pale flag visible on a pale window. */
        stroke(cr, pole, skin->colours[SKIN_COLOUR_FIELD], 4.6);
        stroke(cr, cloths[picture - SKIN_TURN_FIRST], skin->colours[SKIN_COLOUR_FIELD], 3.6);
        stroke(cr, pole, colour, 2.6);
        fill(cr, cloths[picture - SKIN_TURN_FIRST], colour, 1.6);
    } else if (picture == SKIN_VICTORY) {
        stroke(cr, handles, skin->trophy, 2.2);
        fill(cr, cup, skin->trophy, 2.2);
        fill(cr, star, skin->colours[SKIN_COLOUR_FIELD], 0.6);
    }
}

void builtin_draw(const BuiltinSkin *skin, cairo_t *cr, SkinPicture picture, int pixels)
{
    cairo_save(cr);
    if (picture < SKIN_CLOSED)
        draw_cell(skin, cr, skin->open[picture], pixels);
    else if (picture == SKIN_CLOSED)
        draw_cell(skin, cr, skin->closed, pixels);
    else if (picture <= SKIN_MARK_SECOND)
        draw_cell(skin, cr, skin->colours[picture - SKIN_MARK_FIRST], pixels);

    cairo_scale(cr, pixels / UNITS, pixels / UNITS);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    draw_figure(skin, cr, picture);
    cairo_restore(cr);
}
