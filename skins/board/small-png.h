/* Saves a drawing of few colours as a PNG with a palette, a third the size of cairo's own. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* `surface` is an RGB24 image. Safe on any thread. */
GBytes *small_png_from(cairo_surface_t *surface);
