/* Small things that every board draws. */
#pragma once

#include <cairo.h>

/* Adds the shape to the path. */
void paint_rounded_rectangle(cairo_t *cr, double x, double y, double width, double height,
                             double radius);
void paint_circle(cairo_t *cr, double x, double y, double radius);

/* Sets the source to 0xRRGGBB. */
void paint_set_colour(cairo_t *cr, unsigned rgb, double alpha);
