/* Pictures and files that are dropped or pasted. Picture data is taken undecoded, since GTK would
 * decode it on the main thread, at full size and without its rotation. */
#include <glib/gi18n.h>

#include "plugin/games/puzzle/ui/widgets.h"
#include "plugin/games/puzzle/ui/window.h"

/* The most wanted first. */
static const char *const types[] = {
    "text/uri-list", "image/png",  "image/jpeg", "image/webp",    "image/tiff",  "image/bmp",
    "image/gif",     "image/avif", "image/heif", "image/svg+xml", "UTF8_STRING",
};

static gboolean take(PuzzleWindow *window, const GtkSelectionData *selection)
{
    g_autofree char *type = gdk_atom_name(gtk_selection_data_get_target(selection));
    int length = gtk_selection_data_get_length(selection);
    if (length > 0 && g_str_has_prefix(type, "image/")) {
        g_autoptr(GBytes) data = g_bytes_new(gtk_selection_data_get_data(selection), length);
        puzzle_next_game_pasted(window, data);
        return TRUE;
    }
    g_auto(GStrv) paths = length > 0 ? puzzle_widgets_selected_paths(selection) : NULL;
    if (paths)
        puzzle_next_game_files(window, (const char *const *)paths, NULL);
    return paths != NULL;
}

static void on_dropped(GtkWidget *widget, GdkDragContext *context, int x, int y,
                       GtkSelectionData *selection, guint info, guint time)
{
    if (!take(PUZZLE_WINDOW(widget), selection))
        game_window_show_problem(GAME_WINDOW(widget),
                                 _("That is not a picture on this computer. Save it as a file "
                                   "first, or copy the picture itself and paste it here."));
}

void puzzle_import_accept_drops(PuzzleWindow *window)
{
    GtkTargetEntry targets[G_N_ELEMENTS(types)];
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        targets[i] = (GtkTargetEntry){.target = (char *)types[i]};
    gtk_drag_dest_set(GTK_WIDGET(window), GTK_DEST_DEFAULT_ALL, targets, G_N_ELEMENTS(targets),
                      GDK_ACTION_COPY);
    g_signal_connect(window, "drag-data-received", G_CALLBACK(on_dropped), NULL);
}

typedef struct {
    PuzzleWindow *window;
    GQueue offered; /* of GdkAtom: the types still to try */
} Paste;

static void try_next_type(GtkClipboard *clipboard, GtkSelectionData *selection, gpointer data)
{
    Paste *paste = data;
    gboolean closed = !paste->window->view;
    if (!closed && !(selection && take(paste->window, selection))) {
        if (paste->offered.length > 0) {
            gtk_clipboard_request_contents(clipboard, g_queue_pop_head(&paste->offered),
                                           try_next_type, paste);
            return;
        }
        game_window_show_problem(GAME_WINDOW(paste->window),
                                 _("There is no picture on the clipboard."));
    }
    g_queue_clear(&paste->offered);
    g_object_unref(paste->window);
    g_free(paste);
}

static void on_targets(GtkClipboard *clipboard, GdkAtom *atoms, int count, gpointer window)
{
    Paste *paste = g_new0(Paste, 1);
    paste->window = window;
    for (size_t type = 0; type < G_N_ELEMENTS(types); type++)
        for (int i = 0; i < count; i++)
            if (atoms[i] == gdk_atom_intern_static_string(types[type]))
                g_queue_push_tail(&paste->offered, atoms[i]);
    try_next_type(clipboard, NULL, paste);
}

void puzzle_import_paste(PuzzleWindow *window)
{
    gtk_clipboard_request_targets(
        gtk_widget_get_clipboard(GTK_WIDGET(window), GDK_SELECTION_CLIPBOARD), on_targets,
        g_object_ref(window));
}
