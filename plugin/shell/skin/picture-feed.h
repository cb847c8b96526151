/* A picture's file in pieces for a GdkPixbufLoader. Of a PNG it gives only the chunks that make up
 * the picture: libpng would unpack and keep every text, at up to 8 MB for a few kilobytes. */
#pragma once

#include <glib.h>

/* Start one with the first two fields set. */
typedef struct {
    const guint8 *data;
    gsize size;
    gsize at, wanted_until;
    gboolean has_profile;
} PictureFeed;

/* The length of the next piece, which is small enough to cancel after; or 0 at the end. */
gsize picture_feed_next(PictureFeed *feed, const guint8 **piece);
