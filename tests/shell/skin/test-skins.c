#include <math.h>
#include <string.h>

#include "plugin/shell/skin/skin-file.h"
#include "skins/builtin.h"
#include "tests/peak-memory.h"
#include "tests/shell/skin/wordy-png.h"

static const BuiltinSkin *const builtins[] = {&builtin_light, &builtin_dark, &builtin_contrast};

static const char *sample(const char *name)
{
    return g_test_get_filename(G_TEST_DIST, "data", "skins", name, NULL);
}

static GdkPixbuf *load_expected(void)
{
    g_autoptr(GdkPixbuf) picture = gdk_pixbuf_new_from_file(sample("expected.png"), NULL);
    return gdk_pixbuf_add_alpha(picture, FALSE, 0, 0, 0);
}

static int largest_difference(GdkPixbuf *picture, GdkPixbuf *expected)
{
    g_autoptr(GdkPixbuf) actual = gdk_pixbuf_add_alpha(picture, FALSE, 0, 0, 0);
    gsize size = gdk_pixbuf_get_byte_length(expected);
    g_assert_cmpuint(gdk_pixbuf_get_byte_length(actual), ==, size);
    int largest = 0;
    for (gsize i = 0; i < size; i++) {
        int difference = gdk_pixbuf_read_pixels(actual)[i] - gdk_pixbuf_read_pixels(expected)[i];
        largest = MAX(largest, ABS(difference));
    }
    return largest;
}

static void test_good(void)
{
    g_autoptr(GdkPixbuf) expected = load_expected();
    g_autoptr(GDir) folder = g_dir_open(sample("good"), 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(folder)); count++) {
        g_test_message("%s", name);
        g_autofree char *path = g_build_filename(sample("good"), name, NULL);
        g_autoptr(GError) error = NULL;
        g_autoptr(GdkPixbuf) sheet = skin_file_load(path, &error);
        g_assert_no_error(error);
        int rounding = g_str_has_prefix(name, "16-bit") ? 7 : 0;
        g_assert_cmpint(largest_difference(sheet, expected), <=, rounding);

        /* No part of a file may pass for the whole. */
        g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
        for (gsize size = 1; size + 16 < g_mapped_file_get_length(file); size += 1 + size / 8) {
            g_autofree guint8 *part = g_memdup2(g_mapped_file_get_contents(file), size);
            g_assert_null(skin_file_decode(part, size, NULL));
        }
    }
    g_assert_cmpint(count, ==, 15);
}

static void test_bad(void)
{
    static const char *const causes[][2] = {
        {"bad/255x64.bmp", "*255x64.bmp*is 255x64*256x64*"},
        {"bad/64x256.bmp", "*is 64x256*256x64*"},
        {"bad/60000x60000.bmp", "*is 60000x60000*256x64*"},
        {"bad/cut-short.bmp", "*is cut short*"},
        {"bad/empty.bmp", "*is empty*"},
        {"bad/text.bmp", "*neither a BMP nor a PNG*"},
        {"bad/missing.bmp", "*no such file*"},
        {"bad", "*folder*"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(causes); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(skin_file_load(sample(causes[i][0]), &error));
        g_test_message("%s", error->message);
        g_assert_true(g_pattern_match_simple(causes[i][1], error->message));
    }
}

static GdkPixbuf *decode_scaled(int width, int height)
{
    g_autoptr(GdkPixbuf) expected = load_expected();
    g_autoptr(GdkPixbuf) scaled =
        gdk_pixbuf_scale_simple(expected, width, height, GDK_INTERP_NEAREST);
    g_autofree char *png = NULL;
    gsize size = 0;
    g_assert_true(gdk_pixbuf_save_to_buffer(scaled, &png, &size, "png", NULL, NULL));
    return skin_file_decode((const guint8 *)png, size, NULL);
}

static void test_multiples(void)
{
    static const unsigned colours[SKIN_COLOURS] = {0xff0000, 0xffff00, 0x0000ff, 0x00ffff};
    for (int multiple = 1; multiple <= 3; multiple++) {
        g_autoptr(GdkPixbuf) sheet = decode_scaled(256 * multiple, 64 * multiple);
        for (SkinColour colour = 0; colour < SKIN_COLOURS; colour++)
            g_assert_cmphex(skin_file_get_colour(sheet, colour), ==, colours[colour]);
    }
    g_assert_null(decode_scaled(512, 64));
    g_assert_null(decode_scaled(384, 96));
    g_assert_null(decode_scaled(128, 32));
}

/* Luminance and contrast as WCAG 2 defines them. */
static double luminance(unsigned rgb)
{
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        double value = (rgb >> 8 * i & 0xff) / 255.0;
        sum += weights[i] * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static double contrast(unsigned a, unsigned b)
{
    double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return fmax(ratio, 1 / ratio);
}

static void test_contrast(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(builtins); i++) {
        const BuiltinSkin *skin = builtins[i];
        double least = skin == &builtin_contrast ? 7 : 4.5;
        unsigned field = skin->colours[SKIN_COLOUR_FIELD];
        for (int number = 1; number <= 8; number++)
            g_assert_cmpfloat(contrast(skin->digits[number], skin->open[number]), >=, least);
        for (SkinColour player = SKIN_COLOUR_FIRST; player <= SKIN_COLOUR_SECOND; player++) {
            g_assert_cmpfloat(contrast(skin->colours[player], skin->emblem), >=, least);
            g_assert_cmpfloat(contrast(skin->colours[player], field), >=, least);
        }
    }
}

/* With both players in one colour, only shape can tell their pictures apart. */
static void test_pictures_differ(void)
{
    enum {
        SIZE = 16
    };
    BuiltinSkin skin = builtin_contrast;
    skin.colours[SKIN_COLOUR_SECOND] = skin.colours[SKIN_COLOUR_FIRST];
    guint32 pixels[SKIN_SPECIAL][SIZE * SIZE] = {0};
    for (SkinPicture picture = 0; picture < SKIN_SPECIAL; picture++) {
        cairo_surface_t *surface = cairo_image_surface_create_for_data(
            (guint8 *)pixels[picture], CAIRO_FORMAT_ARGB32, SIZE, SIZE, 4 * SIZE);
        cairo_t *cr = cairo_create(surface);
        builtin_draw(&skin, cr, picture, SIZE);
        cairo_destroy(cr);
        cairo_surface_destroy(surface);

        for (SkinPicture other = 0; other < picture; other++) {
            int different = 0;
            for (int i = 0; i < SIZE * SIZE; i++)
                different += pixels[picture][i] != pixels[other][i];
            g_assert_cmpint(different, >=, SIZE);
        }
    }
}

static void test_texts_are_not_unpacked(void)
{
    g_autofree char *data = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(sample("expected.png"), &data, &size, NULL));
    g_autoptr(GString) png = g_string_new_len(data, (gssize)size);
    png_add_texts(png);
    long before = peak_memory();
    g_autoptr(GdkPixbuf) sheet = skin_file_decode((guint8 *)png->str, png->len, NULL);
    g_assert_cmpint(peak_memory() - before, <, 50);
    g_autoptr(GdkPixbuf) expected = load_expected();
    g_assert_cmpint(largest_difference(sheet, expected), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/skins/good", test_good);
    g_test_add_func("/skins/bad", test_bad);
    g_test_add_func("/skins/texts", test_texts_are_not_unpacked);
    g_test_add_func("/skins/multiples", test_multiples);
    g_test_add_func("/skins/contrast", test_contrast);
    g_test_add_func("/skins/pictures-differ", test_pictures_differ);
    return g_test_run();
}
