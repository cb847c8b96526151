#include "plugin/shell/people/avatar-file.h"

#include <string.h>

#include "base/file.h"
#include "plugin/shell/skin/picture-feed.h"

static const char *find_format(const guint8 *data, gsize size)
{
    if (size > 4 && memcmp(data, "\x89PNG", 4) == 0)
        return "png";
    return size > 3 && memcmp(data, "\xff\xd8\xff", 3) == 0 ? "jpeg" : NULL;
}

/* The loader has read only the header, and with a size of zero it goes no further. */
static void check_size(GdkPixbufLoader *loader, int width, int height, gboolean *is_refused)
{
    *is_refused = MAX(width, height) > AVATAR_MAX_SIDE;
    if (*is_refused)
        gdk_pixbuf_loader_set_size(loader, 0, 0);
}

static GdkPixbuf *decode(const guint8 *data, gsize size)
{
    const char *format = find_format(data, size);
    g_autoptr(GdkPixbufLoader) loader =
        format ? gdk_pixbuf_loader_new_with_type(format, NULL) : NULL;
    if (!loader)
        return NULL;
    gboolean is_refused = FALSE, is_sound = TRUE;
    g_signal_connect(loader, "size-prepared", G_CALLBACK(check_size), &is_refused);
    PictureFeed feed = {.data = data, .size = size};
    const guint8 *piece = NULL;
    for (gsize length; is_sound && !is_refused && (length = picture_feed_next(&feed, &piece));)
        is_sound = gdk_pixbuf_loader_write(loader, piece, length, NULL);
    is_sound = gdk_pixbuf_loader_close(loader, NULL) && is_sound && !is_refused;
    GdkPixbuf *whole = is_sound ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
    return whole ? gdk_pixbuf_apply_embedded_orientation(whole) : NULL;
}

GdkPixbuf *avatar_file_load(const char *path)
{
    g_autoptr(GBytes) bytes = file_read(path, AVATAR_MAX_BYTES, NULL);
    g_autoptr(GdkPixbuf) whole =
        bytes ? decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
    if (!whole)
        return NULL;
    int width = gdk_pixbuf_get_width(whole), height = gdk_pixbuf_get_height(whole);
    int side = MIN(width, height);
    g_autoptr(GdkPixbuf) square =
        gdk_pixbuf_new_subpixbuf(whole, (width - side) / 2, (height - side) / 2, side, side);
    return gdk_pixbuf_scale_simple(square, AVATAR_KEPT_SIDE, AVATAR_KEPT_SIDE, GDK_INTERP_BILINEAR);
}
