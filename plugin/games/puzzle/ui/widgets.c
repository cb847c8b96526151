#include "plugin/games/puzzle/ui/widgets.h"

#include <glib/gi18n.h>

#include "plugin/shell/board/paint.h"

static void draw_scaled(GtkWidget *widget, cairo_t *cr, GdkPixbuf *picture, const GdkRectangle *box)
{
    int factor = gtk_widget_get_scale_factor(widget);
    int width = box->width * factor, height = box->height * factor;
    if (width <= 0 || height <= 0)
        return;
    GdkPixbuf *scaled = g_object_get_data(G_OBJECT(widget), "scaled");
    if (!scaled || gdk_pixbuf_get_width(scaled) != width ||
        gdk_pixbuf_get_height(scaled) != height) {
        scaled = gdk_pixbuf_scale_simple(picture, width, height, GDK_INTERP_BILINEAR);
        g_object_set_data_full(G_OBJECT(widget), "scaled", scaled, g_object_unref);
    }
    cairo_translate(cr, box->x, box->y);
    paint_rounded_rectangle(cr, 0, 0, box->width, box->height, 6);
    cairo_scale(cr, 1.0 / factor, 1.0 / factor);
    gdk_cairo_set_source_pixbuf(cr, scaled, 0, 0);
    cairo_fill(cr);
}

static gboolean draw_picture(GtkWidget *area, cairo_t *cr, GdkPixbuf *picture)
{
    int width = gtk_widget_get_allocated_width(area),
        height = gtk_widget_get_allocated_height(area);
    double ratio = (double)gdk_pixbuf_get_width(picture) / gdk_pixbuf_get_height(picture);
    GdkRectangle box = {.width = (int)MIN(width, height * ratio),
                        .height = (int)MIN(height, width / ratio)};
    box.x = (width - box.width) / 2;
    box.y = (height - box.height) / 2;
    draw_scaled(area, cr, picture, &box);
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

typedef struct {
    PuzzleFileChosen chosen;
    gpointer data;
} Question;

static void on_file_response(GtkNativeDialog *dialog, int response, const Question *asked)
{
    Question question = *asked;
    g_autofree char *path = gtk_file_chooser_get_filename(GTK_FILE_CHOOSER(dialog));
    g_object_set_data(G_OBJECT(gtk_native_dialog_get_transient_for(dialog)), "file-question", NULL);
    if (response == GTK_RESPONSE_ACCEPT && path)
        question.chosen(path, question.data);
}

static void add_filters(GtkFileChooser *chooser, PuzzleFileRequest request)
{
    GtkFileFilter *fitting = gtk_file_filter_new(), *all = gtk_file_filter_new();
    gboolean albums = request == PUZZLE_OPEN_ANY;
    gtk_file_filter_set_name(fitting, albums ? _("Pictures and puzzles") : _("Pictures"));
    gtk_file_filter_add_pixbuf_formats(fitting);
    gtk_file_filter_add_pattern(fitting, "*.[bB][mM][pP]");
    if (albums)
        gtk_file_filter_add_pattern(fitting, "*.[pP][uU][zZ][zZ][lL][eE]");
    gtk_file_filter_set_name(all, _("All files"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, fitting);
    gtk_file_chooser_add_filter(chooser, all);
}

static void drop_file_question(gpointer dialog)
{
    gtk_native_dialog_destroy(dialog);
    g_object_unref(dialog);
}

void puzzle_widgets_ask_for_file(GtkWindow *parent, PuzzleFileRequest request,
                                 PuzzleFileChosen chosen, gpointer data)
{
    gboolean saving = request == PUZZLE_SAVE_ALBUM;
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        saving ? _("Save the Puzzle") : _("Open a Picture"), parent,
        saving ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    if (saving) {
        /* Translators: a file's name; keep its ending. */
        gtk_file_chooser_set_current_name(chooser, _("untitled.puzzle"));
        gtk_file_chooser_set_do_overwrite_confirmation(chooser, TRUE);
    } else {
        add_filters(chooser, request);
    }
    Question *question = g_memdup2(&(Question){chosen, data}, sizeof *question);
    g_object_set_data_full(G_OBJECT(dialog), "question", question, g_free);
    g_signal_connect(dialog, "response", G_CALLBACK(on_file_response), question);
    g_signal_connect_object(parent, "destroy", G_CALLBACK(gtk_native_dialog_hide), dialog,
                            G_CONNECT_SWAPPED);
    g_object_set_data_full(G_OBJECT(parent), "file-question", dialog, drop_file_question);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}
