#include "plugin/shell/skin/bmp.h"

#include <glib/gi18n.h>
#include <string.h>

#define FILE_HEADER_SIZE 14
#define OS2_HEADER_SIZE 12
#define OS2_V2_SHORT_SIZE 16
#define OS2_V2_SIZE 64
#define INFO_HEADER_SIZE 40
#define V3_HEADER_SIZE 56 /* the first with an alpha mask */
#define MAX_HEADER_SIZE 124
#define MAX_COLOURS 256
#define CHANNELS 4
#define ALPHA 3

typedef enum {
    COMPRESSION_NONE = 0,
    COMPRESSION_RLE8 = 1,
    COMPRESSION_RLE4 = 2,
    COMPRESSION_MASKS = 3,
    COMPRESSION_ALPHA_MASKS = 6,
} Compression;

/* What follows a count of zero in run-length data. Anything greater counts literal pixels. */
enum {
    ESCAPE_END_OF_LINE,
    ESCAPE_END,
    ESCAPE_JUMP,
};

typedef struct {
    const guint8 *data;
    gsize size;
    guint32 header_size;
    gsize width;
    gsize height;
    gboolean top_down;
    guint depth;
    guint32 compression;
    guint32 masks[CHANNELS];
    guint8 palette[MAX_COLOURS][CHANNELS];
    gsize pixels_start;
    guint8 *out;
} Bitmap;

static gboolean fail(GError **error, const char *cause)
{
    g_set_error_literal(error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_CORRUPT_IMAGE, cause);
    return FALSE;
}

static gboolean fail_cut_short(GError **error)
{
    return fail(error, _("The file is cut short: part of the picture is missing."));
}

static gboolean fail_header(GError **error)
{
    return fail(error, _("The BMP header is damaged."));
}

static guint32 read_number(const guint8 *at, gsize bytes)
{
    guint32 number = 0;
    for (gsize i = 0; i < bytes; i++)
        number |= (guint32)at[i] << 8 * i;
    return number;
}

/* Shorter headers leave out the later fields, which then count as zero. */
static guint32 read_field(const Bitmap *bitmap, gsize offset, gsize bytes)
{
    if (offset + bytes > bitmap->header_size)
        return 0;
    return read_number(bitmap->data + FILE_HEADER_SIZE + offset, bytes);
}

gboolean bmp_sniff(const guint8 *data, gsize size)
{
    return size >= 2 && data[0] == 'B' && data[1] == 'M';
}

static gboolean read_header(Bitmap *bitmap, GError **error)
{
    if (!bmp_sniff(bitmap->data, bitmap->size))
        return fail(error, _("It is not a BMP file."));
    if (bitmap->size < FILE_HEADER_SIZE + OS2_HEADER_SIZE)
        return fail_cut_short(error);
    guint32 header_size = read_number(bitmap->data + FILE_HEADER_SIZE, 4);
    gboolean is_os2 = header_size == OS2_HEADER_SIZE;
    if (!is_os2 && (header_size < OS2_V2_SHORT_SIZE || header_size > MAX_HEADER_SIZE))
        return fail_header(error);
    if (bitmap->size < FILE_HEADER_SIZE + header_size)
        return fail_cut_short(error);

    bitmap->header_size = header_size;
    gint64 width = (gint32)read_field(bitmap, 4, is_os2 ? 2 : 4);
    gint64 height = (gint32)(is_os2 ? read_field(bitmap, 6, 2) : read_field(bitmap, 8, 4));
    if (width <= 0 || height == 0 || height == G_MININT32)
        return fail_header(error);
    bitmap->width = (gsize)width;
    bitmap->height = (gsize)ABS(height);
    bitmap->top_down = height < 0;
    bitmap->depth = read_field(bitmap, is_os2 ? 10 : 14, 2);
    bitmap->compression = read_field(bitmap, 16, 4);
    bitmap->pixels_start = read_number(bitmap->data + 10, 4);
    return TRUE;
}

static gboolean is_supported(const Bitmap *bitmap)
{
    guint depth = bitmap->depth;
    switch (bitmap->compression) {
    case COMPRESSION_NONE:
        return depth == 1 || depth == 2 || depth == 4 || (depth % 8 == 0 && depth && depth <= 32);
    case COMPRESSION_RLE8:
        return depth == 8;
    case COMPRESSION_RLE4:
        return depth == 4;
    case COMPRESSION_MASKS:
    case COMPRESSION_ALPHA_MASKS:
        return (depth == 16 || depth == 32) && bitmap->header_size >= INFO_HEADER_SIZE &&
               bitmap->header_size != OS2_V2_SIZE;
    default:
        return FALSE;
    }
}

/* Returns where the masks end. They lie in a long header, and just after a short one. */
static gsize read_masks(Bitmap *bitmap)
{
    static const guint32 of_16_bits[CHANNELS] = {0x7c00, 0x03e0, 0x001f, 0};
    static const guint32 of_24_bits[CHANNELS] = {0xff0000, 0xff00, 0xff, 0xff000000};
    gsize header_end = FILE_HEADER_SIZE + (gsize)bitmap->header_size;
    if (bitmap->compression == COMPRESSION_NONE) {
        memcpy(bitmap->masks, bitmap->depth == 16 ? of_16_bits : of_24_bits, sizeof bitmap->masks);
        return header_end;
    }

    gboolean has_alpha =
        bitmap->compression == COMPRESSION_ALPHA_MASKS || bitmap->header_size >= V3_HEADER_SIZE;
    gsize at = FILE_HEADER_SIZE + INFO_HEADER_SIZE;
    for (int i = 0; i < (has_alpha ? CHANNELS : ALPHA); i++, at += 4) {
        if (at + 4 <= bitmap->size)
            bitmap->masks[i] = read_number(bitmap->data + at, 4);
    }
    return MAX(at, header_end);
}

/* Returns where the palette ends. It may be shorter than declared: the pixels' start decides. */
static gsize read_palette(Bitmap *bitmap)
{
    gsize entry_size = bitmap->header_size == OS2_HEADER_SIZE ? 3 : 4;
    gsize declared = read_field(bitmap, 32, 4);
    gsize count = declared > 0 && declared < MAX_COLOURS ? declared : (gsize)1 << bitmap->depth;
    gsize end = bitmap->pixels_start ? MIN(bitmap->pixels_start, bitmap->size) : bitmap->size;
    gsize at = FILE_HEADER_SIZE + (gsize)bitmap->header_size;
    for (gsize i = 0; i < count && at + entry_size <= end; i++, at += entry_size) {
        for (gsize channel = 0; channel < ALPHA; channel++)
            bitmap->palette[i][channel] = bitmap->data[at + 2 - channel];
    }
    return at;
}

static gboolean read_colours(Bitmap *bitmap, GError **error)
{
    if (!is_supported(bitmap)) {
        g_set_error(error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNSUPPORTED_OPERATION,
                    _("This kind of BMP (depth %u, compression %u) cannot be read. "
                      "Save it as an uncompressed BMP or as a PNG."),
                    bitmap->depth, bitmap->compression);
        return FALSE;
    }
    gsize end = bitmap->depth <= 8 ? read_palette(bitmap) : read_masks(bitmap);
    if (bitmap->pixels_start == 0)
        bitmap->pixels_start = end;
    if (bitmap->pixels_start < end)
        return fail_header(error);
    return bitmap->pixels_start < bitmap->size || fail_cut_short(error);
}

/* `y` counts rows in the order of the file. */
static guint8 *out_pixel(const Bitmap *bitmap, gsize x, gsize y)
{
    gsize row = bitmap->top_down ? y : bitmap->height - 1 - y;
    return bitmap->out + (row * bitmap->width + x) * CHANNELS;
}

static void put_index(const Bitmap *bitmap, gsize x, gsize y, guint index)
{
    if (x < bitmap->width && y < bitmap->height)
        memcpy(out_pixel(bitmap, x, y), bitmap->palette[index], CHANNELS);
}

static guint read_index(const guint8 *packed, gsize position, guint depth)
{
    gsize bit = position * depth;
    return (guint)packed[bit / 8] >> (8 - depth - bit % 8) & ((1U << depth) - 1);
}

static guint8 extract(guint32 pixel, guint32 mask)
{
    if (mask == 0)
        return 0;
    int shift = __builtin_ctz(mask);
    guint64 most = mask >> shift;
    guint64 value = (pixel & mask) >> shift;
    return (guint8)(most == 0xff ? value : (value * 0xff + most / 2) / most);
}

static gsize stride_of(const Bitmap *bitmap)
{
    return (bitmap->width * bitmap->depth + 31) / 32 * 4;
}

/* The last row may lack its padding. */
static gboolean has_all_rows(const Bitmap *bitmap)
{
    guint64 needed =
        (guint64)stride_of(bitmap) * (bitmap->height - 1) + (bitmap->width * bitmap->depth + 7) / 8;
    return needed <= bitmap->size - bitmap->pixels_start;
}

static void decode_row(const Bitmap *bitmap, gsize y)
{
    const guint8 *row = bitmap->data + bitmap->pixels_start + y * stride_of(bitmap);
    gsize bytes = bitmap->depth / 8;
    for (gsize x = 0; x < bitmap->width; x++) {
        if (bitmap->depth <= 8) {
            put_index(bitmap, x, y, read_index(row, x, bitmap->depth));
            continue;
        }
        guint32 pixel = read_number(row + x * bytes, bytes);
        guint8 *out = out_pixel(bitmap, x, y);
        for (int channel = 0; channel < CHANNELS; channel++)
            out[channel] = extract(pixel, bitmap->masks[channel]);
    }
}

/* FALSE if the data ends early. Pixels that it skips have the palette's first colour. */
static gboolean decode_runs(const Bitmap *bitmap)
{
    for (gsize i = 0; i < bitmap->width * bitmap->height; i++)
        memcpy(bitmap->out + i * CHANNELS, bitmap->palette[0], CHANNELS);

    gsize x = 0;
    gsize y = 0;
    for (gsize at = bitmap->pixels_start; y < bitmap->height && at + 2 <= bitmap->size;) {
        guint count = bitmap->data[at++];
        guint8 code = bitmap->data[at++];
        const guint8 *rest = bitmap->data + at;
        if (count > 0) {
            for (guint i = 0; i < count; i++)
                put_index(bitmap, x++, y,
                          read_index(&code, i % (8 / bitmap->depth), bitmap->depth));
        } else if (code == ESCAPE_END) {
            return TRUE;
        } else if (code == ESCAPE_END_OF_LINE) {
            x = 0;
            y++;
        } else {
            at += code == ESCAPE_JUMP ? 2 : (code * bitmap->depth + 15) / 16 * 2;
            if (at > bitmap->size)
                return FALSE;
            for (guint i = 0; code != ESCAPE_JUMP && i < code; i++)
                put_index(bitmap, x++, y, read_index(rest, i, bitmap->depth));
            x += code == ESCAPE_JUMP ? rest[0] : 0;
            y += code == ESCAPE_JUMP ? rest[1] : 0;
        }
    }
    return y >= bitmap->height || (y == bitmap->height - 1 && x >= bitmap->width);
}

/* Many programs write zeroes where the alpha would be, even under a mask that declares one. */
static void make_opaque_if_invisible(const Bitmap *bitmap)
{
    gsize end = bitmap->width * bitmap->height * CHANNELS;
    for (gsize i = ALPHA; i < end; i += CHANNELS) {
        if (bitmap->out[i] != 0)
            return;
    }
    for (gsize i = ALPHA; i < end; i += CHANNELS)
        bitmap->out[i] = 0xff;
}

gboolean bmp_measure(const guint8 *data, gsize size, int *width, int *height, GError **error)
{
    Bitmap bitmap = {.data = data, .size = size};
    if (!read_header(&bitmap, error))
        return FALSE;
    *width = (int)bitmap.width;
    *height = (int)bitmap.height;
    return TRUE;
}

static GdkPixbuf *fail_too_large(const Bitmap *bitmap, GError **error)
{
    g_set_error(error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_INSUFFICIENT_MEMORY,
                _("The picture is too large, at %d×%d."), (int)bitmap->width, (int)bitmap->height);
    return NULL;
}

GdkPixbuf *bmp_decode(const guint8 *data, gsize size, gsize max_pixels, GError **error)
{
    Bitmap bitmap = {.data = data, .size = size};
    if (!read_header(&bitmap, error))
        return NULL;
    if ((guint64)bitmap.width * bitmap.height > max_pixels)
        return fail_too_large(&bitmap, error);
    if (!read_colours(&bitmap, error))
        return NULL;
    gboolean has_runs =
        bitmap.compression == COMPRESSION_RLE8 || bitmap.compression == COMPRESSION_RLE4;
    if (!has_runs && !has_all_rows(&bitmap)) {
        fail_cut_short(error);
        return NULL;
    }

    g_autoptr(GdkPixbuf) picture =
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, (int)bitmap.width, (int)bitmap.height);
    if (!picture)
        return fail_too_large(&bitmap, error);
    bitmap.out = gdk_pixbuf_get_pixels(picture);
    for (gsize y = 0; !has_runs && y < bitmap.height; y++)
        decode_row(&bitmap, y);
    if (has_runs && !decode_runs(&bitmap)) {
        fail_cut_short(error);
        return NULL;
    }
    make_opaque_if_invisible(&bitmap);
    return g_steal_pointer(&picture);
}
