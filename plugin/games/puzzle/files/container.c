#include "plugin/games/puzzle/files/container.h"

#include <libexif/exif-data.h>
#include <string.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define EXIF_HEADER "Exif\0"
#define MAX_EXIF_BYTES 65000
#define JPEG_END 0xd9
#define JPEG_EXIF 0xe1

typedef struct {
    const guint8 *data;
    gsize size;
} Bytes;

static gboolean has(Bytes bytes, gsize at, const char *text)
{
    return at + strlen(text) <= bytes.size && memcmp(bytes.data + at, text, strlen(text)) == 0;
}

static gsize number_at(Bytes bytes, gsize at, ExifByteOrder order)
{
    return at + 4 <= bytes.size ? exif_get_long(bytes.data + at, order) : 0;
}

static int read_orientation(Bytes bytes, gsize at, gsize length)
{
    g_autoptr(GByteArray) block = g_byte_array_new();
    if (!has(bytes, at, EXIF_HEADER))
        g_byte_array_append(block, (const guint8 *)EXIF_HEADER, sizeof EXIF_HEADER);
    g_byte_array_append(block, bytes.data + at, (guint)MIN(length, MAX_EXIF_BYTES));
    ExifData *exif = exif_data_new_from_data(block->data, block->len);
    if (!exif)
        return 0;
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    int orientation = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                          ? exif_get_short(entry->data, exif_data_get_byte_order(exif))
                          : 0;
    exif_data_unref(exif);
    return orientation <= 8 ? orientation : 0;
}

/* Each chunk is a length, a name, its data and a checksum. */
static PuzzleContainer read_png(Bytes bytes)
{
    PuzzleContainer png = {.cut_short = TRUE};
    for (gsize at = strlen(PNG_SIGNATURE), length; png.cut_short && at + 8 <= bytes.size;
         at += length + 12) {
        length = number_at(bytes, at, EXIF_BYTE_ORDER_MOTOROLA);
        if (length > bytes.size - at - 8)
            break;
        if (has(bytes, at + 4, "eXIf"))
            png.orientation = read_orientation(bytes, at + 8, length);
        png.cut_short = !has(bytes, at + 4, "IEND");
    }
    return png;
}

/* Each chunk is a name, a length and its data, padded to an even size. */
static PuzzleContainer read_webp(Bytes bytes)
{
    PuzzleContainer webp = {.kind = "WebP", .package = "webp-pixbuf-loader"};
    webp.cut_short = number_at(bytes, 4, EXIF_BYTE_ORDER_INTEL) > bytes.size - 8;
    for (gsize at = 12, length; at + 8 <= bytes.size; at += 8 + length + length % 2) {
        length = number_at(bytes, at + 4, EXIF_BYTE_ORDER_INTEL);
        if (length > bytes.size - at - 8)
            break;
        if (has(bytes, at, "EXIF"))
            webp.orientation = read_orientation(bytes, at + 8, length);
        if (has(bytes, at, "ICCP")) {
            webp.profile = bytes.data + at + 8;
            webp.profile_size = length;
        }
    }
    return webp;
}

/* Segments are stepped over, because a thumbnail in one has an end of its own. */
static PuzzleContainer read_jpeg(Bytes bytes)
{
    PuzzleContainer jpeg = {.cut_short = TRUE};
    for (gsize at = 2; jpeg.cut_short && at + 1 < bytes.size; at++) {
        guint8 marker = bytes.data[at + 1];
        if (bytes.data[at] != 0xff || marker < 0xc0 || marker == 0xff)
            continue;
        jpeg.cut_short = marker != JPEG_END;
        if ((marker >= 0xd0 && marker <= JPEG_END) || at + 3 >= bytes.size)
            continue;
        gsize length = exif_get_short(bytes.data + at + 2, EXIF_BYTE_ORDER_MOTOROLA);
        if (marker == JPEG_EXIF && !jpeg.orientation && has(bytes, at + 4, EXIF_HEADER))
            jpeg.orientation = read_orientation(bytes, at + 4, MIN(length, bytes.size - at - 4));
        at += 1 + length;
    }
    return jpeg;
}

/* The first in the box that describes the pictures, where cameras put the main one's. */
static void find_profile(Bytes meta, PuzzleContainer *found)
{
    for (gsize at = 0; !found->profile && at < meta.size; at++) {
        if (!has(meta, at + 4, "colrprof") && !has(meta, at + 4, "colrrICC"))
            continue;
        gsize length = number_at(meta, at, EXIF_BYTE_ORDER_MOTOROLA);
        if (length > 12 && length <= meta.size - at) {
            found->profile = meta.data + at + 12;
            found->profile_size = length - 12;
        }
    }
}

/* Each box is a length and a name, and the first lists the brands that the file keeps to. */
static PuzzleContainer read_boxes(Bytes bytes)
{
    PuzzleContainer found = {0};
    gsize at = number_at(bytes, 0, EXIF_BYTE_ORDER_MOTOROLA);
    for (gsize brand = 8; brand < MIN(at, bytes.size); brand += 4) {
        if (has(bytes, brand, "avi"))
            found = (PuzzleContainer){.kind = "AVIF", .package = "libavif-gdk-pixbuf"};
        else if (!found.kind && (has(bytes, brand, "hei") || has(bytes, brand, "mif1")))
            found = (PuzzleContainer){.kind = "HEIC", .package = "heif-gdk-pixbuf"};
    }
    /* What follows the pixels need not be a box. */
    for (gsize length; found.kind && (length = number_at(bytes, at, EXIF_BYTE_ORDER_MOTOROLA)) >= 8;
         at += length) {
        found.cut_short = length > bytes.size - at;
        if (found.cut_short || has(bytes, at + 4, "mdat"))
            break;
        if (has(bytes, at + 4, "meta"))
            find_profile((Bytes){bytes.data + at, length}, &found);
    }
    return found;
}

PuzzleContainer puzzle_container_read(const guint8 *data, gsize size)
{
    Bytes bytes = {data, size};
    if (has(bytes, 0, PNG_SIGNATURE))
        return read_png(bytes);
    if (has(bytes, 0, "RIFF") && has(bytes, 8, "WEBP"))
        return read_webp(bytes);
    if (has(bytes, 4, "ftyp"))
        return read_boxes(bytes);
    return has(bytes, 0, "\xff\xd8") ? read_jpeg(bytes) : (PuzzleContainer){0};
}
