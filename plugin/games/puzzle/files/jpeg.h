/* JPEG through libjpeg, because gdk-pixbuf cannot tell whether rows are missing, and turns inks
 * into light without their profile. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct {
    int width, height;  /* as the file states them */
    int max_megapixels; /* for its kind */
    gboolean whole;     /* every row was there */
    GBytes *profile;    /* that is still to be applied; or NULL */
} PuzzleJpeg;

gboolean puzzle_jpeg_sniff(const guint8 *data, gsize size);
/* At the smallest scale that leaves the longer side `side` or more. Returns NULL, with no error,
 * for one of more than `max_megapixels`. */
GdkPixbuf *puzzle_jpeg_decode(GBytes *file, int side, PuzzleJpeg *facts, GCancellable *cancellable,
                              GError **error);
