/* What a picture's file says around its pixels, and gdk-pixbuf passes over. */
#pragma once

#include <glib.h>

typedef struct {
    gboolean cut_short;    /* the loaders would take half a picture for a whole one */
    int orientation;       /* from 1 to 8 as in EXIF, in a JPEG, PNG or WebP file; or 0 */
    const guint8 *profile; /* the colour profile within a WebP, HEIC or AVIF file; or NULL */
    gsize profile_size;
    const char *kind;    /* "WebP", for a kind whose loader is installed apart; or NULL */
    const char *package; /* Debian's, with that loader */
} PuzzleContainer;

PuzzleContainer puzzle_container_read(const guint8 *data, gsize size);
