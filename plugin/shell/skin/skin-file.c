#include "plugin/shell/skin/skin-file.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/file.h"
#include "plugin/shell/skin/bmp.h"
#include "plugin/shell/skin/picture-feed.h"

#define COLUMNS 8
#define WIDTH 256
#define HEIGHT 64
#define MAX_MULTIPLE 16
#define MAX_BYTES (64 << 20)

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define PNG_SIZE_OFFSET 16

static GdkPixbuf *fail(GError **error, const char *cause)
{
    g_set_error_literal(error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_FAILED, cause);
    return NULL;
}

static gboolean check_size(guint width, guint height, GError **error)
{
    guint multiple = width / WIDTH;
    if (multiple >= 1 && multiple <= MAX_MULTIPLE && width % WIDTH == 0 &&
        height == multiple * HEIGHT)
        return TRUE;
    g_set_error(error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_FAILED,
                _("The picture is %ux%u, but a skin is 256x64, or a whole multiple of that up to "
                  "%dx%d."),
                width, height, WIDTH * MAX_MULTIPLE, HEIGHT * MAX_MULTIPLE);
    return FALSE;
}

static GdkPixbuf *decode_bmp(const guint8 *data, gsize size, GError **error)
{
    int width = 0;
    int height = 0;
    if (!bmp_measure(data, size, &width, &height, error) ||
        !check_size((guint)width, (guint)height, error))
        return NULL;
    return bmp_decode(data, size, G_MAXSIZE, error);
}

static GdkPixbuf *decode_png(const guint8 *data, gsize size, GError **error)
{
    const char *damaged = _("The PNG file is damaged or cut short.");
    guint32 sizes[2];
    if (size < PNG_SIZE_OFFSET + sizeof sizes || memcmp(data + PNG_SIZE_OFFSET - 4, "IHDR", 4) != 0)
        return fail(error, damaged);
    memcpy(sizes, data + PNG_SIZE_OFFSET, sizeof sizes);
    if (!check_size(GUINT32_FROM_BE(sizes[0]), GUINT32_FROM_BE(sizes[1]), error))
        return NULL;
    /* The loader would take half a picture for a whole one. */
    if (!memmem(data, size, "\0\0\0\0IEND", 8))
        return fail(error, damaged);

    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type("png", error);
    if (!loader)
        return NULL;
    PictureFeed feed = {.data = data, .size = size};
    const guint8 *piece = NULL;
    gboolean written = TRUE;
    for (gsize length; written && (length = picture_feed_next(&feed, &piece));)
        written = gdk_pixbuf_loader_write(loader, piece, length, NULL);
    gboolean closed = gdk_pixbuf_loader_close(loader, NULL);
    GdkPixbuf *sheet = gdk_pixbuf_loader_get_pixbuf(loader);
    return written && closed && sheet ? g_object_ref(sheet) : fail(error, damaged);
}

GdkPixbuf *skin_file_decode(const guint8 *data, gsize size, GError **error)
{
    if (size == 0)
        return fail(error, _("The file is empty."));
    if (bmp_sniff(data, size))
        return decode_bmp(data, size, error);
    if (size >= strlen(PNG_SIGNATURE) && memcmp(data, PNG_SIGNATURE, strlen(PNG_SIGNATURE)) == 0)
        return decode_png(data, size, error);
    return fail(error, _("It is neither a BMP nor a PNG picture."));
}

GdkPixbuf *skin_file_load(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) data = file_read(path, MAX_BYTES, &cause);
    GdkPixbuf *sheet =
        data ? skin_file_decode(g_bytes_get_data(data, NULL), g_bytes_get_size(data), &cause)
             : NULL;
    if (!sheet) {
        g_autofree char *name = g_filename_display_basename(path);
        /* Translators: a file's name, then a sentence that gives the cause. */
        g_set_error(error, cause->domain, cause->code, _("Cannot use “%s” as a skin. %s"), name,
                    cause->message);
    }
    return sheet;
}

GdkPixbuf *skin_file_cut(GdkPixbuf *sheet, SkinPicture picture)
{
    int size = gdk_pixbuf_get_width(sheet) / COLUMNS;
    int index = (int)picture;
    return gdk_pixbuf_new_subpixbuf(sheet, index % COLUMNS * size, index / COLUMNS * size, size,
                                    size);
}

unsigned skin_file_get_colour(GdkPixbuf *sheet, SkinColour colour)
{
    g_autoptr(GdkPixbuf) special = skin_file_cut(sheet, SKIN_SPECIAL);
    gsize last = (gsize)gdk_pixbuf_get_width(special) - 1;
    const guint8 *pixel = gdk_pixbuf_read_pixels(special) +
                          colour / 2 * last * (gsize)gdk_pixbuf_get_rowstride(special) +
                          colour % 2 * last * (gsize)gdk_pixbuf_get_n_channels(special);
    return (unsigned)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}
