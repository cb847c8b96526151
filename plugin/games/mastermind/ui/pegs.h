/* What the eight pegs look like, and what they are called. */
#pragma once

#include <cairo.h>

typedef enum {
    PEGS_BOTH,
    PEGS_COLOURS,
    PEGS_PATTERNS,
} PegsStyle;

void pegs_draw(cairo_t *cr, double x, double y, double radius, int colour, PegsStyle style);
/* Translated, and true to the style: "red ring", "red" or "ring". */
const char *pegs_name(int colour, PegsStyle style);
