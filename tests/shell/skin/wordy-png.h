#pragma once

#include <gio/gio.h>

static inline guint32 png_checksum(const char *data, gsize size)
{
    guint32 sum = G_MAXUINT32;
    for (gsize i = 0; i < size; i++) {
        sum ^= (guint8)data[i];
        for (int bit = 0; bit < 8; bit++)
            sum = (sum >> 1) ^ (sum & 1 ? 0xedb88320 : 0);
    }
    return ~sum;
}

/* Adds 100 compressed texts of 7 MB each to a PNG file, in turn as zTXt and iTXt. */
static inline void png_add_texts(GString *png)
{
    const gsize text_size = 7000000;
    const gssize header_end = 33;
    g_autofree char *text = g_strnfill(text_size, 'a');
    g_autoptr(GZlibCompressor) zlib = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
    char packed[16384];
    gsize taken = 0, size = 0;
    g_assert_cmpint(g_converter_convert(G_CONVERTER(zlib), text, text_size, packed, sizeof packed,
                                        G_CONVERTER_INPUT_AT_END, &taken, &size, NULL),
                    ==, G_CONVERTER_FINISHED);
    for (int i = 0; i < 100; i++) {
        g_autoptr(GString) chunk =
            i % 2 ? g_string_new_len("zTXtk\0\0", 7) : g_string_new_len("iTXtk\0\1\0\0\0", 10);
        g_string_append_len(chunk, packed, (gssize)size);
        guint32 length = GUINT32_TO_BE(chunk->len - 4);
        guint32 sum = png_checksum(chunk->str, chunk->len);
        sum = GUINT32_TO_BE(sum);
        g_string_prepend_len(chunk, (char *)&length, sizeof length);
        g_string_append_len(chunk, (char *)&sum, sizeof sum);
        g_string_insert_len(png, header_end, chunk->str, (gssize)chunk->len);
    }
}
