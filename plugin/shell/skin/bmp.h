/* Reads Windows and OS/2 bitmaps, which gdk-pixbuf may lack and otherwise misreads. It needs no
 * display and is safe on any thread. Errors are GDK_PIXBUF_ERROR, with the cause as a sentence. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

/* Whether the data starts as a BMP does. */
gboolean bmp_sniff(const guint8 *data, gsize size);
/* Reads the headers only, so that the caller can refuse a size before anything is allocated. */
gboolean bmp_measure(const guint8 *data, gsize size, int *width, int *height, GError **error);
/* Always RGBA. Refuses more than `max_pixels`. */
GdkPixbuf *bmp_decode(const guint8 *data, gsize size, gsize max_pixels, GError **error);
