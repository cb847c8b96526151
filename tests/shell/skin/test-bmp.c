/* Tiny bitmaps, written out byte by byte, for the corners that the sample skins do not reach. */
#include <string.h>

#include "plugin/shell/skin/bmp.h"

/* Blue, green, red and a spare byte each: red, green and blue. */
#define PALETTE                                                                                    \
    "\0\0\xff\0"                                                                                   \
    "\0\xff\0\0"                                                                                   \
    "\xff\0\0\0"
#define BYTES(literal)                                                                             \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

typedef struct {
    const char *data;
    gsize size;
} Bytes;

typedef struct {
    const char *name;
    guint32 header_size; /* 40 unless given */
    gint32 width;
    gint32 height;
    guint32 depth;
    guint32 compression;
    Bytes colours; /* the palette or the masks */
    Bytes pixels;
    const char *expected; /* a letter a pixel from the top, with "/" after each row */
    const char *cause;    /* or part of the error */
} Case;

static const Case cases[] = {
    {.name = "one-bit",
     .width = 9,
     .height = 1,
     .depth = 1,
     .colours = BYTES(PALETTE),
     .pixels = BYTES("\xa1\x80\0\0"),
     .expected = "grgrrrrgg/"},
    {.name = "two-bits",
     .width = 3,
     .height = 1,
     .depth = 2,
     .colours = BYTES(PALETTE),
     .pixels = BYTES("\x18\0\0\0"),
     .expected = "rgb/"},
    {.name = "index-past-palette",
     .width = 2,
     .height = 1,
     .depth = 8,
     .colours = BYTES(PALETTE),
     .pixels = BYTES("\x02\xff\0\0"),
     .expected = "bk/"},
    {.name = "last-padding-missing",
     .width = 1,
     .height = 2,
     .depth = 24,
     .pixels = BYTES("\xff\0\0\0\0\xff\0"),
     .expected = "g/b/"},
    {.name = "top-down",
     .width = 1,
     .height = -2,
     .depth = 24,
     .pixels = BYTES("\xff\0\0\0\0\xff\0\0"),
     .expected = "b/g/"},
    {.name = "short-os2-v2-header",
     .header_size = 16,
     .width = 1,
     .height = 1,
     .depth = 8,
     .colours = BYTES(PALETTE),
     .pixels = BYTES("\x01\0\0\0"),
     .expected = "g/"},
    {.name = "v4-header",
     .header_size = 108,
     .width = 1,
     .height = 1,
     .depth = 4,
     .colours = BYTES(PALETTE),
     .pixels = BYTES("\x20\0\0\0"),
     .expected = "b/"},
    {.name = "real-alpha",
     .width = 2,
     .height = 1,
     .depth = 32,
     .pixels = BYTES("\0\0\xff\xff\0\0\xff\0"),
     .expected = "r./"},
    {.name = "ten-bit-masks",
     .width = 2,
     .height = 1,
     .depth = 32,
     .compression = 3,
     .colours = BYTES("\xff\x03\0\0\0\xfc\x0f\0\0\0\xf0\x3f"),
     .pixels = BYTES("\xff\x03\0\0\0\0\xf0\x3f"),
     .expected = "rb/"},
    {.name = "rle8-jump",
     .width = 3,
     .height = 2,
     .depth = 8,
     .compression = 1,
     .colours = BYTES(PALETTE),
     .pixels = BYTES("\x01\x01\0\x02\x01\x01\x01\x02\0\x01"),
     .expected = "rrb/grr/"},
    {.name = "rle8-odd-literal",
     .width = 4,
     .height = 1,
     .depth = 8,
     .compression = 1,
     .colours = BYTES(PALETTE),
     .pixels = BYTES("\0\x03\x02\x01\x02\0\x01\x01"),
     .expected = "bgbg/"},
    {.name = "rle4-run-and-literal",
     .width = 8,
     .height = 1,
     .depth = 4,
     .compression = 2,
     .colours = BYTES(PALETTE),
     .pixels = BYTES("\0\x05\x12\x01\x20\0\x03\x12\0\x01"),
     .expected = "gbrgbgbg/"},
    {.name = "rle-overrun",
     .width = 2,
     .height = 2,
     .depth = 8,
     .compression = 1,
     .colours = BYTES(PALETTE),
     .pixels = BYTES("\xff\x01\0\0\0\x01"),
     .expected = "rr/gg/"},
    {.name = "rle-cut-short",
     .width = 2,
     .height = 2,
     .depth = 8,
     .compression = 1,
     .colours = BYTES(PALETTE),
     .pixels = BYTES("\x02\x01\0\0"),
     .cause = "cut short"},
    {.name = "embedded-jpeg",
     .width = 1,
     .height = 1,
     .compression = 4,
     .pixels = BYTES("jpeg"),
     .cause = "compression 4"},
    {.name = "negative-width",
     .width = -1,
     .height = 1,
     .depth = 24,
     .pixels = BYTES("rgb"),
     .cause = "header is damaged"},
    {.name = "too-large",
     .width = G_MAXINT32,
     .height = G_MAXINT32,
     .depth = 8,
     .compression = 1,
     .pixels = BYTES("\0\x01"),
     .cause = "too large"},
};

static GByteArray *build(const Case *test)
{
    guint32 header_size = test->header_size ? test->header_size : 40;
    guint32 fields[34] = {
        [2] = 14 + header_size + (guint32)test->colours.size,
        header_size,
        (guint32)test->width,
        (guint32)test->height,
        test->depth << 16 | 1,
        test->compression,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        fields[i] = GUINT32_TO_LE(fields[i]);
    GByteArray *file = g_byte_array_new();
    g_byte_array_append(file, (const guint8 *)"BM", 2);
    g_byte_array_append(file, (const guint8 *)fields, 12 + header_size);
    if (test->colours.data)
        g_byte_array_append(file, (const guint8 *)test->colours.data, (guint)test->colours.size);
    return g_byte_array_append(file, (const guint8 *)test->pixels.data, (guint)test->pixels.size);
}

static char spell_pixel(const guint8 *pixel)
{
    static const char letters[] = "rgbk";
    static const guint8 colours[][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 0, 255}};
    for (gsize i = 0; i < G_N_ELEMENTS(colours); i++) {
        if (memcmp(pixel, colours[i], 4) == 0)
            return letters[i];
    }
    return pixel[3] == 0 ? '.' : '?';
}

static void test_case(const void *data)
{
    const Case *test = data;
    g_autoptr(GByteArray) file = build(test);
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkPixbuf) picture = bmp_decode(file->data, file->len, 100, &error);
    if (test->cause) {
        g_assert_null(picture);
        g_assert_nonnull(strstr(error->message, test->cause));
        return;
    }
    g_assert_no_error(error);
    g_autoptr(GString) spelt = g_string_new(NULL);
    const guint8 *pixel = gdk_pixbuf_read_pixels(picture);
    for (int y = 0; y < gdk_pixbuf_get_height(picture); y++) {
        for (int x = 0; x < gdk_pixbuf_get_width(picture); x++, pixel += 4)
            g_string_append_c(spelt, spell_pixel(pixel));
        g_string_append_c(spelt, '/');
    }
    g_assert_cmpstr(spelt->str, ==, test->expected);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/bmp/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    return g_test_run();
}
