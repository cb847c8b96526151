#include "plugin/games/puzzle/files/picture.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/file.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "plugin/shell/skin/bmp.h"
#include "skins/pictures/puzzle-pictures.h"

#define MAX_PIXELS ((gint64)PUZZLE_PICTURE_MAX_MEGAPIXELS * 1000 * 1000)
#define CHUNK_BYTES 65536
#define LIGHT_BACKING 0xf3efe6
#define DARK_BACKING 0x2b303a

typedef struct {
    GInputStream *stream;
    GCancellable *cancellable;
    int side;
    int width, height; /* as the file states them */
    guint8 chunk[CHUNK_BYTES];
    gsize filled;
} Reading;

static gboolean read_chunk(Reading *reading, GError **error)
{
    return g_input_stream_read_all(reading->stream, reading->chunk, CHUNK_BYTES, &reading->filled,
                                   reading->cancellable, error);
}

static gboolean check_size(const Reading *reading, GError **error)
{
    if ((gint64)reading->width * reading->height <= MAX_PIXELS)
        return TRUE;
    g_set_error(error, PUZZLE_ERROR, PUZZLE_ERROR_TOO_LARGE,
                _("The picture is %d × %d, and the limit in megapixels is %d. Scale it down "
                  "first."),
                reading->width, reading->height, PUZZLE_PICTURE_MAX_MEGAPIXELS);
    return FALSE;
}

static int scaled(const Reading *reading, int length)
{
    return MAX((int)lround((double)length * reading->side / MAX(reading->width, reading->height)),
               1);
}

static gboolean is_oversize(const Reading *reading)
{
    return MAX(reading->width, reading->height) > reading->side;
}

static GdkPixbuf *decode_bmp(Reading *reading, GError **error)
{
    if (bmp_measure(reading->chunk, reading->filled, &reading->width, &reading->height, NULL) &&
        !check_size(reading, error))
        return NULL;
    g_autoptr(GByteArray) data = g_byte_array_new();
    while (reading->filled > 0) {
        g_byte_array_append(data, reading->chunk, reading->filled);
        if (!read_chunk(reading, error))
            return NULL;
    }
    g_autoptr(GdkPixbuf) full = bmp_decode(data->data, data->len, MAX_PIXELS, error);
    if (!full)
        return NULL;
    reading->width = gdk_pixbuf_get_width(full);
    reading->height = gdk_pixbuf_get_height(full);
    if (!is_oversize(reading))
        return g_steal_pointer(&full);
    GdkPixbuf *small =
        gdk_pixbuf_scale_simple(full, scaled(reading, reading->width),
                                scaled(reading, reading->height), GDK_INTERP_BILINEAR);
    if (!small)
        g_set_error_literal(error, PUZZLE_ERROR, PUZZLE_ERROR_TOO_LARGE,
                            _("There is not enough memory for the picture."));
    return small;
}

/* Asking for the size here lets the JPEG decoder skip most of a large photo's detail. */
static void on_size_prepared(GdkPixbufLoader *loader, int width, int height, Reading *reading)
{
    GdkPixbufFormat *format = gdk_pixbuf_loader_get_format(loader);
    reading->width = width;
    reading->height = height;
    if (!check_size(reading, NULL))
        gdk_pixbuf_loader_set_size(loader, 0, 0);
    else if (is_oversize(reading) || (format && gdk_pixbuf_format_is_scalable(format)))
        gdk_pixbuf_loader_set_size(loader, scaled(reading, width), scaled(reading, height));
}

static GdkPixbuf *decode_other(Reading *reading, GError **error)
{
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    g_autoptr(GError) cause = NULL;
    g_signal_connect(loader, "size-prepared", G_CALLBACK(on_size_prepared), reading);
    gboolean going = TRUE;
    while (going && reading->filled > 0)
        going = gdk_pixbuf_loader_write(loader, reading->chunk, reading->filled, &cause) &&
                check_size(reading, NULL) && read_chunk(reading, &cause);
    gdk_pixbuf_loader_close(loader, cause ? NULL : &cause);
    if (!check_size(reading, error))
        return NULL;
    GdkPixbuf *pixbuf = cause ? NULL : gdk_pixbuf_loader_get_pixbuf(loader);
    if (pixbuf)
        return gdk_pixbuf_get_option(pixbuf, "orientation")
                   ? gdk_pixbuf_apply_embedded_orientation(pixbuf)
                   : g_object_ref(pixbuf);
    if (cause && cause->domain != GDK_PIXBUF_ERROR)
        g_propagate_error(error, g_steal_pointer(&cause));
    else if (cause && cause->code != GDK_PIXBUF_ERROR_UNKNOWN_TYPE)
        g_set_error(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID, _("The picture is damaged (%s)."),
                    cause->message);
    else
        g_set_error_literal(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID,
                            _("It is not a picture of a kind that Parlour reads, such as JPEG, "
                              "PNG or BMP."));
    return NULL;
}

/* The backing that the picture stands out from: a white drawing needs a dark one. */
static guint32 choose_backing(const GdkPixbuf *pixbuf)
{
    guint64 brightness = 0, weight = 0;
    for (int y = 0; y < gdk_pixbuf_get_height(pixbuf); y++) {
        const guint8 *pixel =
            gdk_pixbuf_read_pixels(pixbuf) + (size_t)y * gdk_pixbuf_get_rowstride(pixbuf);
        for (int x = gdk_pixbuf_get_width(pixbuf); x > 0; x--, pixel += 4) {
            brightness += (guint64)pixel[3] * (2 * pixel[0] + 5 * pixel[1] + pixel[2]) / 8;
            weight += pixel[3];
        }
    }
    return brightness > 180 * weight ? DARK_BACKING : LIGHT_BACKING;
}

/* Done once, so that cells which are compared as alike also look alike in every theme. */
static GdkPixbuf *flatten(GdkPixbuf *pixbuf)
{
    if (!gdk_pixbuf_get_has_alpha(pixbuf))
        return g_object_ref(pixbuf);
    int width = gdk_pixbuf_get_width(pixbuf), height = gdk_pixbuf_get_height(pixbuf);
    GdkPixbuf *flat = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, width, height);
    guint32 backing = choose_backing(pixbuf);
    gdk_pixbuf_composite_color(pixbuf, flat, 0, 0, width, height, 0, 0, 1, 1, GDK_INTERP_NEAREST,
                               255, 0, 0, 16, backing, backing);
    return flat;
}

static GdkPixbuf *decode(GInputStream *stream, int side, GCancellable *cancellable, GError **error)
{
    g_autofree Reading *reading = g_new0(Reading, 1);
    reading->stream = stream;
    reading->cancellable = cancellable;
    reading->side = side;
    if (!read_chunk(reading, error))
        return NULL;
    g_autoptr(GdkPixbuf) pixbuf = bmp_sniff(reading->chunk, reading->filled)
                                      ? decode_bmp(reading, error)
                                      : decode_other(reading, error);
    return pixbuf ? flatten(pixbuf) : NULL;
}

static GInputStream *open_picture(const char *picture, GError **error)
{
    int builtin = puzzle_presets_find_builtin(picture);
    if (builtin < 0) {
        g_autoptr(GFile) file = g_file_new_for_path(picture);
        return file_check(picture, PUZZLE_PICTURE_MAX_BYTES, error)
                   ? G_INPUT_STREAM(g_file_read(file, NULL, error))
                   : NULL;
    }
    const char *name = puzzle_builtins[builtin].picture + strlen(PUZZLE_BUILTIN_PREFIX);
    g_autofree char *path = g_strconcat("/parlour/puzzle/", name, ".jpg", NULL);
    return g_resource_open_stream(puzzle_pictures_get_resource(), path, 0, error);
}

GdkPixbuf *puzzle_picture_load(const char *picture, int side, GCancellable *cancellable,
                               GError **error)
{
    g_autoptr(GInputStream) stream = open_picture(picture, error);
    GdkPixbuf *pixbuf = stream ? decode(stream, side, cancellable, error) : NULL;
    if (!pixbuf) {
        g_autofree char *title = puzzle_presets_picture_title(picture);
        g_prefix_error(error, "%s: ", title);
    }
    return pixbuf;
}

char *puzzle_picture_keep(GBytes *data, const char *folder, GCancellable *cancellable,
                          GError **error)
{
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(data);
    g_autoptr(GdkPixbuf) pixbuf = decode(stream, PUZZLE_PICTURE_KEPT_SIDE, cancellable, error);
    g_autofree char *png = NULL;
    gsize size = 0;
    if (!pixbuf ||
        !gdk_pixbuf_save_to_buffer(pixbuf, &png, &size, "png", error, "compression", "1", NULL))
        return NULL;
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guint8 *)png, size);
    g_autofree char *path = g_strdup_printf("%s/pasted-%.12s.png", folder, sum);
    g_mkdir_with_parents(folder, 0700);
    if (!g_file_set_contents_full(path, png, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                  error))
        return NULL;
    return g_steal_pointer(&path);
}

PuzzleLikeness *puzzle_picture_looks(const GdkPixbuf *pixbuf, const PuzzleRules *rules)
{
    PuzzlePixels pixels = {
        .bytes = gdk_pixbuf_read_pixels(pixbuf),
        .width = gdk_pixbuf_get_width(pixbuf),
        .height = gdk_pixbuf_get_height(pixbuf),
        .stride = gdk_pixbuf_get_rowstride(pixbuf),
    };
    return puzzle_likeness_new(&pixels, rules);
}
