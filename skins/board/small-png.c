#include "skins/board/small-png.h"

#include <png.h>

#define PALETTE_SIZE 256
#define CHANNELS 3
/* The smoothed edges have thousands of shades. One this near to a known shade becomes that. */
#define NEAR_ENOUGH (CHANNELS * 14 * 14)
/* This many pixels in a row are a surface, whose colour is kept exactly. */
#define FLAT_RUN 12

typedef struct {
    guint8 colours[PALETTE_SIZE][CHANNELS];
    guint size;
} Palette;

static guint8 index_of(Palette *palette, guint32 rgb, int tolerance)
{
    const guint8 wanted[CHANNELS] = {(guint8)(rgb >> 16), (guint8)(rgb >> 8), (guint8)rgb};
    guint nearest = 0;
    int least = G_MAXINT;
    for (guint i = 0; i < palette->size && least > 0; i++) {
        int distance = 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            int gap = palette->colours[i][channel] - wanted[channel];
            distance += gap * gap;
        }
        nearest = distance < least ? i : nearest;
        least = MIN(least, distance);
    }
    if (least <= tolerance || palette->size == PALETTE_SIZE)
        return (guint8)nearest;
    for (int channel = 0; channel < CHANNELS; channel++)
        palette->colours[palette->size][channel] = wanted[channel];
    return (guint8)palette->size++;
}

static gsize run_length(const guint32 *pixels, gsize count)
{
    gsize length = 1;
    while (length < count && pixels[length] == pixels[0])
        length++;
    return length;
}

GBytes *small_png_from(cairo_surface_t *surface)
{
    cairo_surface_flush(surface);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .width = (guint)cairo_image_surface_get_width(surface),
                       .height = (guint)cairo_image_surface_get_height(surface)};
    const guint32 *pixels = (const void *)cairo_image_surface_get_data(surface);
    gsize count = (gsize)image.width * image.height;
    Palette palette = {0};
    for (gsize at = 0, run = 0; at < count; at += run) {
        run = run_length(pixels + at, count - at);
        if (run >= FLAT_RUN)
            index_of(&palette, pixels[at], 0);
    }
    g_autofree guint8 *indices = g_malloc(count);
    for (gsize at = 0; at < count; at++) {
        gboolean is_same = at > 0 && pixels[at] == pixels[at - 1];
        indices[at] = is_same ? indices[at - 1] : index_of(&palette, pixels[at], NEAR_ENOUGH);
    }

    image.colormap_entries = palette.size;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *file = g_malloc(size);
    png_image_write_to_memory(&image, file, &size, FALSE, indices, 0, palette.colours);
    return g_bytes_new_take(g_realloc(file, size), size);
}
