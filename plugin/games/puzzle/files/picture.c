#include "plugin/games/puzzle/files/picture.h"

#include <glib/gi18n.h>
#include <lcms2.h>
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "plugin/games/puzzle/files/container.h"
#include "plugin/games/puzzle/files/jpeg.h"
#include "plugin/games/puzzle/files/town.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "plugin/shell/skin/bmp.h"
#include "plugin/shell/skin/picture-feed.h"
#include "skins/pictures/puzzle-pictures.h"

#define MAX_PIXELS ((gint64)PUZZLE_PICTURE_MAX_MEGAPIXELS * 1000 * 1000)
#define LIGHT_BACKING 0xf3efe6
#define DARK_BACKING 0x2b303a

typedef struct {
    const guint8 *data;
    gsize size;
    PuzzleContainer container;
    GCancellable *cancellable;
    int side;
    int max_megapixels;
    int width, height; /* as the file states them */
} Reading;

static gboolean check_size(const Reading *reading, GError **error)
{
    if ((double)reading->width * reading->height <= reading->max_megapixels * 1e6)
        return TRUE;
    g_set_error(error, PUZZLE_ERROR, PUZZLE_ERROR_TOO_LARGE,
                _("The picture is %d × %d, and the limit in megapixels is %d. Scale it down "
                  "first."),
                reading->width, reading->height, reading->max_megapixels);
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

static GdkPixbuf *shrink(const Reading *reading, GdkPixbuf *full, GError **error)
{
    if (!is_oversize(reading))
        return g_object_ref(full);
    GdkPixbuf *small =
        gdk_pixbuf_scale_simple(full, scaled(reading, reading->width),
                                scaled(reading, reading->height), GDK_INTERP_BILINEAR);
    if (!small)
        g_set_error_literal(error, PUZZLE_ERROR, PUZZLE_ERROR_TOO_LARGE,
                            _("There is not enough memory for the picture."));
    return small;
}

static GdkPixbuf *decode_bmp(Reading *reading, GError **error)
{
    if (bmp_measure(reading->data, reading->size, &reading->width, &reading->height, NULL) &&
        !check_size(reading, error))
        return NULL;
    g_autoptr(GdkPixbuf) full = bmp_decode(reading->data, reading->size, MAX_PIXELS, error);
    if (!full)
        return NULL;
    reading->width = gdk_pixbuf_get_width(full);
    reading->height = gdk_pixbuf_get_height(full);
    return shrink(reading, full, error);
}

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

static void refuse(const Reading *reading, const GError *cause, GError **error)
{
    if (cause && cause->domain != GDK_PIXBUF_ERROR)
        g_propagate_error(error, g_error_copy(cause));
    else if (cause && cause->code != GDK_PIXBUF_ERROR_UNKNOWN_TYPE)
        g_set_error(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID, _("The picture is damaged (%s)."),
                    cause->message);
    else if (reading->container.kind)
        g_set_error(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID,
                    /* Translators: a kind of picture, such as WebP, and a package's name. */
                    _("To open %s pictures, install their loader for gdk-pixbuf. On Debian and "
                      "Ubuntu that is the package %s."),
                    reading->container.kind, reading->container.package);
    else
        g_set_error_literal(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID,
                            _("It is not a picture of a kind that Parlour reads, such as JPEG, "
                              "PNG or BMP."));
}

/* To sRGB, which is what the window is drawn in. A profile that cannot be used is passed over. */
static void apply_colour_profile(GdkPixbuf *pixbuf, const PuzzleContainer *container)
{
    const char *encoded = gdk_pixbuf_get_option(pixbuf, "icc-profile");
    gsize size = container->profile_size;
    g_autofree guchar *decoded = encoded ? g_base64_decode(encoded, &size) : NULL;
    const guchar *bytes = encoded ? decoded : container->profile;
    cmsHPROFILE own = bytes ? cmsOpenProfileFromMem(bytes, (cmsUInt32Number)size) : NULL;
    if (!own)
        return;
    cmsHPROFILE screen = cmsCreate_sRGBProfile();
    cmsUInt32Number format = gdk_pixbuf_get_has_alpha(pixbuf) ? TYPE_RGBA_8 : TYPE_RGB_8;
    /* gdk-pixbuf has spread a grey value over all three channels. */
    cmsUInt32Number grey = TYPE_GRAY_8 | EXTRA_SH(gdk_pixbuf_get_n_channels(pixbuf) - 1);
    cmsHTRANSFORM transform =
        cmsCreateTransform(own, cmsGetColorSpace(own) == cmsSigGrayData ? grey : format, screen,
                           format, INTENT_PERCEPTUAL, 0);
    if (transform) {
        guchar *pixels = gdk_pixbuf_get_pixels(pixbuf);
        int stride = gdk_pixbuf_get_rowstride(pixbuf);
        cmsDoTransformLineStride(transform, pixels, pixels, gdk_pixbuf_get_width(pixbuf),
                                 gdk_pixbuf_get_height(pixbuf), stride, stride, 0, 0);
        cmsDeleteTransform(transform);
    }
    cmsCloseProfile(screen);
    cmsCloseProfile(own);
}

/* Upright and in sRGB. */
static GdkPixbuf *correct(const Reading *reading, GdkPixbuf *pixbuf)
{
    apply_colour_profile(pixbuf, &reading->container);
    if (reading->container.orientation)
        gdk_pixbuf_set_option(pixbuf, "orientation",
                              (char[]){(char)('0' + reading->container.orientation), '\0'});
    return gdk_pixbuf_get_option(pixbuf, "orientation")
               ? gdk_pixbuf_apply_embedded_orientation(pixbuf)
               : g_object_ref(pixbuf);
}

static GdkPixbuf *decode_jpeg(Reading *reading, GBytes *file, GError **error)
{
    PuzzleJpeg jpeg;
    g_autoptr(GdkPixbuf) full =
        puzzle_jpeg_decode(file, reading->side, &jpeg, reading->cancellable, error);
    g_autoptr(GBytes) profile = jpeg.profile;
    reading->width = jpeg.width;
    reading->height = jpeg.height;
    reading->max_megapixels = jpeg.max_megapixels;
    /* Some cameras leave out the end's marker. */
    reading->container.cut_short &= !jpeg.whole;
    if (!check_size(reading, error) || !full)
        return NULL;
    if (profile)
        reading->container.profile = g_bytes_get_data(profile, &reading->container.profile_size);
    g_autoptr(GdkPixbuf) small = shrink(reading, full, error);
    return small ? correct(reading, small) : NULL;
}

static GdkPixbuf *decode_other(Reading *reading, GError **error)
{
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    g_autoptr(GError) cause = NULL;
    g_signal_connect(loader, "size-prepared", G_CALLBACK(on_size_prepared), reading);
    gboolean going = TRUE;
    PictureFeed feed = {.data = reading->data, .size = reading->size};
    const guint8 *piece = NULL;
    for (gsize length; going && (length = picture_feed_next(&feed, &piece));)
        going = gdk_pixbuf_loader_write(loader, piece, length, &cause) &&
                check_size(reading, NULL) &&
                !g_cancellable_set_error_if_cancelled(reading->cancellable, &cause);
    gdk_pixbuf_loader_close(loader, cause ? NULL : &cause);
    if (!check_size(reading, error))
        return NULL;
    GdkPixbuf *pixbuf = cause ? NULL : gdk_pixbuf_loader_get_pixbuf(loader);
    if (!pixbuf) {
        refuse(reading, cause, error);
        return NULL;
    }
    return correct(reading, pixbuf);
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

static GdkPixbuf *decode(GBytes *bytes, int side, gboolean whole_only, GCancellable *cancellable,
                         GError **error)
{
    Reading reading = {
        .cancellable = cancellable, .side = side, .max_megapixels = PUZZLE_PICTURE_MAX_MEGAPIXELS};
    reading.data = g_bytes_get_data(bytes, &reading.size);
    reading.container = puzzle_container_read(reading.data, reading.size);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GdkPixbuf) pixbuf =
        bmp_sniff(reading.data, reading.size)           ? decode_bmp(&reading, &cause)
        : puzzle_jpeg_sniff(reading.data, reading.size) ? decode_jpeg(&reading, bytes, &cause)
                                                        : decode_other(&reading, &cause);
    if (reading.container.cut_short && (whole_only || !pixbuf) && check_size(&reading, NULL)) {
        g_set_error_literal(error, PUZZLE_ERROR, PUZZLE_ERROR_CUT_SHORT,
                            _("The picture is cut short. Copy or download it again."));
        return NULL;
    }
    if (!pixbuf)
        g_propagate_error(error, g_steal_pointer(&cause));
    return pixbuf ? flatten(pixbuf) : NULL;
}

static GBytes *read_picture(const char *picture, GError **error)
{
    int builtin = puzzle_presets_find_builtin(picture);
    if (builtin < 0)
        return file_read(picture, PUZZLE_PICTURE_MAX_BYTES, error);
    const char *name = puzzle_builtins[builtin].picture + strlen(PUZZLE_BUILTIN_PREFIX);
    g_autofree char *path = g_strconcat("/parlour/puzzle/", name, ".jpg", NULL);
    return g_resource_lookup_data(puzzle_pictures_get_resource(), path, 0, error);
}

/* A built-in picture is part of the program's file, and would stay in memory once it has been read.
 */
static void page_out(GBytes *builtin)
{
    gsize size = 0, page = (gsize)sysconf(_SC_PAGESIZE);
    char *start = (char *)g_bytes_get_data(builtin, &size);
    gsize before_page = page - GPOINTER_TO_SIZE(start) % page;
    if (size > before_page)
        madvise(start + before_page, (size - before_page) / page * page, MADV_DONTNEED);
}

static GdkPixbuf *load(const char *picture, int side, gboolean whole_only,
                       GCancellable *cancellable, GError **error)
{
    guint32 seed = 0;
    if (puzzle_presets_is_town(picture, &seed))
        return puzzle_town_paint(seed, side);
    g_autoptr(GBytes) bytes = read_picture(picture, error);
    GdkPixbuf *pixbuf = bytes ? decode(bytes, side, whole_only, cancellable, error) : NULL;
    if (bytes && puzzle_presets_find_builtin(picture) >= 0)
        page_out(bytes);
    if (!pixbuf) {
        g_autofree char *title = puzzle_presets_picture_title(picture);
        g_prefix_error(error, "%s: ", title);
    }
    return pixbuf;
}

GdkPixbuf *puzzle_picture_load(const char *picture, int side, GCancellable *cancellable,
                               GError **error)
{
    return load(picture, side, TRUE, cancellable, error);
}

GdkPixbuf *puzzle_picture_load_again(const char *picture, int side, GCancellable *cancellable,
                                     GError **error)
{
    return load(picture, side, FALSE, cancellable, error);
}

gboolean puzzle_picture_is_named_so(const char *name)
{
    /* These count even with no loader, so that the player learns what to install. */
    static const char *const always[] = {"bmp", "webp", "heic", "heif", "avif", "jfif", NULL};
    const char *dot = strrchr(name, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot + 1 : "", -1);
    gboolean found = g_strv_contains(always, ending);
    g_autoptr(GSList) formats = gdk_pixbuf_get_formats();
    for (GSList *format = formats; format && !found; format = format->next) {
        g_auto(GStrv) endings = gdk_pixbuf_format_get_extensions(format->data);
        found = *ending && g_strv_contains((const char *const *)endings, ending);
    }
    return found;
}

char *puzzle_picture_keep(GBytes *data, const char *folder, GCancellable *cancellable,
                          GError **error)
{
    g_autoptr(GdkPixbuf) pixbuf = decode(data, PUZZLE_PICTURE_KEPT_SIDE, TRUE, cancellable, error);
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
