#include "plugin/games/puzzle/ui/widgets.h"

#include <glib/gi18n.h>

#include "plugin/shell/board/paint.h"

static gboolean draw_picture(GtkWidget *area, cairo_t *cr, GdkPixbuf *picture)
{
    int width = gtk_widget_get_allocated_width(area),
        height = gtk_widget_get_allocated_height(area);
    double ratio = (double)gdk_pixbuf_get_width(picture) / gdk_pixbuf_get_height(picture);
    int shown_width = (int)MIN(width, height * ratio),
        shown_height = (int)MIN(height, width / ratio);
    int factor = gtk_widget_get_scale_factor(area);
    if (shown_width <= 0 || shown_height <= 0)
        return TRUE;
    GdkPixbuf *scaled = g_object_get_data(G_OBJECT(area), "scaled");
    if (!scaled || gdk_pixbuf_get_width(scaled) != shown_width * factor) {
        scaled = gdk_pixbuf_scale_simple(picture, shown_width * factor, shown_height * factor,
                                         GDK_INTERP_BILINEAR);
        g_object_set_data_full(G_OBJECT(area), "scaled", scaled, g_object_unref);
    }
    cairo_translate(cr, (width - shown_width) >> 1, (height - shown_height) >> 1);
    paint_rounded_rectangle(cr, 0, 0, shown_width, shown_height, 6);
    cairo_scale(cr, 1.0 / factor, 1.0 / factor);
    gdk_cairo_set_source_pixbuf(cr, scaled, 0, 0);
    cairo_fill(cr);
    return TRUE;
}

GtkWidget *puzzle_widgets_picture(GdkPixbuf *picture)
{
    GtkWidget *area = gtk_drawing_area_new();
    g_object_set_data_full(G_OBJECT(area), "picture", g_object_ref(picture), g_object_unref);
    g_signal_connect(area, "draw", G_CALLBACK(draw_picture), picture);
    return area;
}

GtkWidget *puzzle_widgets_page(void)
{
    return g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12,
                        "margin", 16, NULL);
}

GtkWidget *puzzle_widgets_button(const char *label, GCallback clicked, gpointer data)
{
    GtkWidget *button = gtk_button_new_with_mnemonic(label);
    g_signal_connect_swapped(button, "clicked", clicked, data);
    return button;
}

void puzzle_widgets_make_default(GtkWidget *button)
{
    gtk_style_context_add_class(gtk_widget_get_style_context(button), "suggested-action");
    gtk_widget_set_can_default(button, TRUE);
    gtk_widget_grab_default(button);
}

void puzzle_widgets_ask_for_file(GtkWindow *parent, PuzzleFileRequest request, FileChosen chosen,
                                 gpointer data)
{
    const FileRequest requests[] = {
        [PUZZLE_OPEN_ANY] = {_("Open a Picture"), .kind = _("Pictures and puzzles"),
                             .endings = ".bmp .puzzle", .pictures = TRUE},
        [PUZZLE_OPEN_PICTURE] = {_("Open a Picture"), .kind = _("Pictures"), .endings = ".bmp",
                                 .pictures = TRUE},
        [PUZZLE_SAVE_ALBUM] = {_("Save the Puzzle"), GTK_FILE_CHOOSER_ACTION_SAVE,
                               /* Translators: a file's name; keep its ending. */
                               .name = _("untitled.puzzle")},
    };
    file_chooser_ask(parent, &requests[request], chosen, data);
}
