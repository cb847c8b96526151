/* Shapes written as text, in the notation of SVG paths. */
#pragma once

#include <cairo.h>

/* Adds to the path. Capitals only, each with all its numbers: M x y, L x y, C x1 y1 x2 y2 x y
 * and Z, and beyond SVG, O x y radius for a circle. */
void outline_add(cairo_t *cr, const char *outline);
