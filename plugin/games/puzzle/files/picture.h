/* Reading pictures. It needs no display and is safe on any thread. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "plugin/games/puzzle/rules/likeness.h"

#define PUZZLE_PICTURE_KEPT_SIDE 2048
#define PUZZLE_PICTURE_MAX_MEGAPIXELS 120
#define PUZZLE_PICTURE_MAX_JPEG_MEGAPIXELS 500 /* unless it is progressive */
#define PUZZLE_PICTURE_MAX_BYTES ((goffset)400 << 20)

/* Upright, opaque, in sRGB, and no wider or higher than `side`. Errors name the picture. */
GdkPixbuf *puzzle_picture_load(const char *picture, int side, GCancellable *cancellable,
                               GError **error);
/* For a puzzle that has been begun, which goes on even if its picture is cut short. */
GdkPixbuf *puzzle_picture_load_again(const char *picture, int side, GCancellable *cancellable,
                                     GError **error);
/* Whether the name ends as a picture's does. */
gboolean puzzle_picture_is_named_so(const char *name);
/* Gives a pasted picture a file in `folder`, at the kept size, and returns its path. */
char *puzzle_picture_keep(GBytes *data, const char *folder, GCancellable *cancellable,
                          GError **error);
PuzzleLikeness *puzzle_picture_looks(const GdkPixbuf *pixbuf, const PuzzleRules *rules);
