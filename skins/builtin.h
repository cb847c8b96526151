/* The skins that are drawn afresh at each size. They share their shapes and differ in style. */
#pragma once

#include <cairo.h>

#include "skins/pictures.h"

/* Colours are 0xRRGGBB. */
typedef struct {
    unsigned colours[SKIN_COLOURS];
    unsigned closed;
    unsigned open[9];   /* the cell behind each number */
    unsigned digits[9]; /* from 1 */
    unsigned emblem;    /* on a player's colour */
    unsigned trophy;
    double rounding; /* of a cell's corners, in 32nds of it */
    double stroke;   /* of a digit, likewise */
} BuiltinSkin;

extern const BuiltinSkin builtin_light;
extern const BuiltinSkin builtin_dark;
extern const BuiltinSkin builtin_contrast;

/* Into the square from (0, 0) to (pixels, pixels), with the cells' edges on whole pixels. */
void builtin_draw(const BuiltinSkin *skin, cairo_t *cr, SkinPicture picture, int pixels);
