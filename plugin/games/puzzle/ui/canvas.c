#include "plugin/games/puzzle/ui/canvas.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "plugin/games/puzzle/ui/prepare.h"
#include "plugin/games/puzzle/ui/widgets.h"

#define SETTLE_MS 120
/* cairo keeps the memory through which it sends pixels. One strip at a time needs little. */
#define STRIP_BYTES 65536

typedef struct {
    cairo_surface_t *surface;
    GtkRequisition size;
    int factor;
} Sheet;

struct PuzzleCanvas {
    GtkWidget *widget;
    char *path;
    int width, height; /* of the decoded picture */
    PuzzleArea crop;
    GdkPixbuf *decoded; /* until the next drawing */
    Sheet sharp;
    Sheet stretched; /* from that, until the picture has been read again */
    guint timer;
    GCancellable *reading;
};

PuzzleCanvas *puzzle_canvas_new(GtkWidget *widget, const PuzzlePlay *play, GdkPixbuf *picture)
{
    PuzzleCanvas *canvas = g_new(PuzzleCanvas, 1);
    int width = gdk_pixbuf_get_width(picture), height = gdk_pixbuf_get_height(picture);
    *canvas = (PuzzleCanvas){widget,
                             g_strdup(play->cycle.level->picture),
                             width,
                             height,
                             puzzle_likeness_crop(&play->board.rules, width, height),
                             .decoded = g_object_ref(picture)};
    return canvas;
}

static void stop_reading(PuzzleCanvas *canvas)
{
    g_clear_handle_id(&canvas->timer, g_source_remove);
    g_cancellable_cancel(canvas->reading);
    g_clear_object(&canvas->reading);
}

void puzzle_canvas_free(PuzzleCanvas *canvas)
{
    stop_reading(canvas);
    g_clear_pointer(&canvas->sharp.surface, cairo_surface_destroy);
    g_clear_pointer(&canvas->stretched.surface, cairo_surface_destroy);
    g_clear_object(&canvas->decoded);
    g_free(canvas->path);
    g_free(canvas);
}

PuzzleArea puzzle_canvas_crop(const PuzzleCanvas *canvas)
{
    return canvas->crop;
}

/* If the file has gone or changed, the stretched picture stays. */
static void on_read(GdkPixbuf *picture, PuzzleLikeness *none, const GError *error, gpointer data)
{
    PuzzleCanvas *canvas = data;
    if (error || gdk_pixbuf_get_width(picture) != canvas->width ||
        gdk_pixbuf_get_height(picture) != canvas->height)
        return;
    g_set_object(&canvas->decoded, picture);
    gtk_widget_queue_draw(canvas->widget);
}

static void read_again(gpointer data)
{
    PuzzleCanvas *canvas = data;
    canvas->timer = 0;
    canvas->reading = g_cancellable_new();
    puzzle_prepare_picture(canvas->path, PUZZLE_PICTURE_KEPT_SIDE, canvas->reading, on_read,
                           canvas);
}

static gboolean fits(const PuzzleCanvas *canvas, const Sheet *sheet, GtkRequisition size)
{
    return sheet->surface && sheet->size.width == size.width && sheet->size.height == size.height &&
           sheet->factor == gtk_widget_get_scale_factor(canvas->widget);
}

static cairo_t *begin_sheet(const PuzzleCanvas *canvas, Sheet *sheet, GtkRequisition size)
{
    GdkWindow *window = gtk_widget_get_window(gtk_widget_get_toplevel(canvas->widget));
    g_clear_pointer(&sheet->surface, cairo_surface_destroy);
    *sheet = (Sheet){
        gdk_window_create_similar_surface(window, CAIRO_CONTENT_COLOR, size.width, size.height),
        size, gtk_widget_get_scale_factor(canvas->widget)};
    return cairo_create(sheet->surface);
}

static void paint_sharp(PuzzleCanvas *canvas, GtkRequisition size)
{
    cairo_t *cr = begin_sheet(canvas, &canvas->sharp, size);
    int factor = canvas->sharp.factor, width = size.width * factor, height = size.height * factor;
    double across = width / canvas->crop.width, down = height / canvas->crop.height;
    g_autoptr(GdkPixbuf) scaled = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, width, height);
    gdk_pixbuf_scale(canvas->decoded, scaled, 0, 0, width, height, -canvas->crop.x * across,
                     -canvas->crop.y * down, across, down, GDK_INTERP_BILINEAR);
    cairo_scale(cr, 1.0 / factor, 1.0 / factor);
    for (int top = 0, rows = MAX(STRIP_BYTES / 4 / width, 1); top < height; top += rows) {
        g_autoptr(GdkPixbuf) strip =
            gdk_pixbuf_new_subpixbuf(scaled, 0, top, width, MIN(rows, height - top));
        cairo_surface_t *image = gdk_cairo_surface_create_from_pixbuf(strip, 1, NULL);
        cairo_set_source_surface(cr, image, 0, top);
        cairo_rectangle(cr, 0, top, width, gdk_pixbuf_get_height(strip));
        cairo_fill(cr);
        cairo_surface_destroy(image);
        gdk_display_sync(gtk_widget_get_display(canvas->widget));
    }
    cairo_destroy(cr);
}

static void paint_stretched(PuzzleCanvas *canvas, GtkRequisition size)
{
    cairo_t *cr = begin_sheet(canvas, &canvas->stretched, size);
    cairo_scale(cr, (double)size.width / canvas->sharp.size.width,
                (double)size.height / canvas->sharp.size.height);
    cairo_set_source_surface(cr, canvas->sharp.surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
    cairo_destroy(cr);
}

cairo_surface_t *puzzle_canvas_surface(PuzzleCanvas *canvas, GtkRequisition size)
{
    if (canvas->decoded) {
        paint_sharp(canvas, size);
        stop_reading(canvas);
        g_clear_pointer(&canvas->stretched.surface, cairo_surface_destroy);
        g_clear_object(&canvas->decoded);
#ifdef __GLIBC__
        malloc_trim(0);
#endif
    }
    if (fits(canvas, &canvas->sharp, size))
        return canvas->sharp.surface;
    if (!fits(canvas, &canvas->stretched, size)) {
        paint_stretched(canvas, size);
        stop_reading(canvas);
        canvas->timer = g_timeout_add_once(SETTLE_MS, read_again, canvas);
    }
    return canvas->stretched.surface;
}

GtkWidget *puzzle_canvas_widget(PuzzleCanvas *canvas)
{
    if (!canvas->sharp.surface)
        puzzle_canvas_surface(canvas, (GtkRequisition){MAX((int)canvas->crop.width, 1),
                                                       MAX((int)canvas->crop.height, 1)});
    return puzzle_widgets_picture(canvas->sharp.surface, canvas->sharp.size);
}
