#include "plugin/games/puzzle/files/jpeg.h"

#include <glib/gi18n.h>
#include <lcms2.h>
#include <setjmp.h>
#include <stdio.h>

/* These need stdio.h. */
#include <jerror.h>
#include <jpeglib.h>

#include "plugin/games/puzzle/files/picture.h"

/* Real files have about ten, and each may cost a pass over the whole picture. */
#define MAX_SCANS 100

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    gboolean ran_dry;
    GCancellable *cancellable;
    GdkPixbuf *pixbuf;
    guint8 *inks; /* one row of a CMYK picture */
    cmsHTRANSFORM to_light;
} Decoder;

gboolean puzzle_jpeg_sniff(const guint8 *data, gsize size)
{
    return size >= 3 && memcmp(data, "\xff\xd8\xff", 3) == 0;
}

static void on_error(j_common_ptr jpeg)
{
    longjmp(((Decoder *)jpeg->client_data)->escape, 1);
}

static void on_message(j_common_ptr jpeg, int level)
{
    ((Decoder *)jpeg->client_data)->ran_dry |= jpeg->err->msg_code == JWRN_HIT_MARKER;
}

static void on_progress(j_common_ptr jpeg)
{
    const Decoder *decoder = jpeg->client_data;
    if (decoder->jpeg.input_scan_number > MAX_SCANS ||
        g_cancellable_is_cancelled(decoder->cancellable))
        ERREXIT1(jpeg, JERR_BAD_SCAN_SCRIPT, decoder->jpeg.input_scan_number);
}

static GBytes *read_profile(Decoder *decoder)
{
    JOCTET *data = NULL;
    unsigned size = 0;
    return jpeg_read_icc_profile(&decoder->jpeg, &data, &size)
               ? g_bytes_new_with_free_func(data, size, free, data)
               : NULL;
}

/* NULL without a profile that can be used. Inks are stored inverted, as Photoshop began it. */
static cmsHTRANSFORM transform_inks(GBytes *profile)
{
    cmsHPROFILE own = profile ? cmsOpenProfileFromMem(g_bytes_get_data(profile, NULL),
                                                      (cmsUInt32Number)g_bytes_get_size(profile))
                              : NULL;
    if (!own)
        return NULL;
    cmsHPROFILE screen = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform =
        cmsCreateTransform(own, TYPE_CMYK_8_REV, screen, TYPE_RGB_8, INTENT_PERCEPTUAL, 0);
    cmsCloseProfile(screen);
    cmsCloseProfile(own);
    return transform;
}

static void read_row(Decoder *decoder, guint8 *row)
{
    guint8 *inks = decoder->inks;
    gsize width = decoder->jpeg.output_width;
    jpeg_read_scanlines(&decoder->jpeg, inks ? &inks : &row, 1);
    if (decoder->to_light) {
        cmsDoTransform(decoder->to_light, inks, row, (cmsUInt32Number)width);
    } else if (inks) {
        for (gsize x = 0; x < width; x++)
            for (int channel = 0; channel < 3; channel++)
                row[3 * x + channel] = (guint8)(inks[4 * x + channel] * inks[4 * x + 3] / 255);
    }
}

/* A progressive file that ends between two scans has every row, but blurred. */
static gboolean has_every_scan(const struct jpeg_decompress_struct *jpeg)
{
    for (int part = 0; jpeg->coef_bits && part < jpeg->num_components; part++)
        for (int coefficient = 0; coefficient < DCTSIZE2; coefficient++)
            if (jpeg->coef_bits[part][coefficient] != 0)
                return FALSE;
    return TRUE;
}

static void read_pixels(Decoder *decoder, int side, PuzzleJpeg *facts)
{
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    int longer = MAX(facts->width, facts->height);
    jpeg->scale_denom = DCTSIZE;
    jpeg->scale_num = (unsigned)CLAMP((DCTSIZE * side + longer - 1) / longer, 1, DCTSIZE);
    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_RGB;
    facts->profile = read_profile(decoder);
    jpeg_start_decompress(jpeg);
    if (jpeg->out_color_space == JCS_CMYK) {
        decoder->inks = g_malloc_n(jpeg->output_width, 4);
        decoder->to_light = transform_inks(facts->profile);
        g_clear_pointer(&facts->profile, g_bytes_unref);
    }
    decoder->pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, (int)jpeg->output_width,
                                     (int)jpeg->output_height);
    if (!decoder->pixbuf)
        ERREXIT1(jpeg, JERR_OUT_OF_MEMORY, 0);
    for (guint8 *row = gdk_pixbuf_get_pixels(decoder->pixbuf);
         jpeg->output_scanline < jpeg->output_height;
         row += gdk_pixbuf_get_rowstride(decoder->pixbuf))
        read_row(decoder, row);
    facts->whole = !decoder->ran_dry && has_every_scan(jpeg);
}

/* FALSE if libjpeg gave up. */
static gboolean read_file(Decoder *decoder, GBytes *file, int side, PuzzleJpeg *facts)
{
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    if (setjmp(decoder->escape))
        return FALSE;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_mem_src(jpeg, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, G_MAXUINT16);
    jpeg_read_header(jpeg, TRUE);
    facts->width = (int)jpeg->image_width;
    facts->height = (int)jpeg->image_height;
    /* Several scans must be held at full size, whatever the scale. */
    if (!jpeg_has_multiple_scans(jpeg))
        facts->max_megapixels = PUZZLE_PICTURE_MAX_JPEG_MEGAPIXELS;
    if ((double)facts->width * facts->height <= facts->max_megapixels * 1e6)
        read_pixels(decoder, side, facts);
    return TRUE;
}

GdkPixbuf *puzzle_jpeg_decode(GBytes *file, int side, PuzzleJpeg *facts, GCancellable *cancellable,
                              GError **error)
{
    Decoder decoder = {.cancellable = cancellable, .progress.progress_monitor = on_progress};
    decoder.jpeg.client_data = &decoder;
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    *facts = (PuzzleJpeg){.max_megapixels = PUZZLE_PICTURE_MAX_MEGAPIXELS};
    if (!read_file(&decoder, file, side, facts)) {
        char cause[JMSG_LENGTH_MAX];
        decoder.errors.format_message((j_common_ptr)&decoder.jpeg, cause);
        if (!g_cancellable_set_error_if_cancelled(cancellable, error))
            g_set_error(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID,
                        _("The picture is damaged (%s)."), cause);
        g_clear_object(&decoder.pixbuf);
        g_clear_pointer(&facts->profile, g_bytes_unref);
    }
    jpeg_destroy_decompress(&decoder.jpeg);
    g_clear_pointer(&decoder.to_light, cmsDeleteTransform);
    g_free(decoder.inks);
    return decoder.pixbuf;
}
