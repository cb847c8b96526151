#include "plugin/games/puzzle/ui/widgets.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/files/album-file.h"
#include "plugin/games/puzzle/ui/prepare.h"
#include "plugin/shell/board/paint.h"
#include "plugin/shell/window/dialog.h"

#define FOLDER_SETTING "remembered/puzzle-folder"

typedef struct {
    cairo_surface_t *surface;
    GtkRequisition size;
    char *to_load;
} Shown;

/* Thumbnails that wait to be drawn again, after the one that is loading. One at a time, so that a
 * row of large photos takes neither all the memory nor all the threads. */
static GQueue waiting;

static void shown_free(Shown *shown)
{
    g_clear_pointer(&shown->surface, cairo_surface_destroy);
    g_free(shown->to_load);
    g_free(shown);
}

static void on_thumbnail(GdkPixbuf *picture, PuzzleLikeness *none, const GError *error,
                         gpointer area)
{
    Shown *shown = g_object_get_data(area, "shown");
    if (picture) {
        shown->surface = gdk_cairo_surface_create_from_pixbuf(picture, 1, NULL);
        shown->size =
            (GtkRequisition){gdk_pixbuf_get_width(picture), gdk_pixbuf_get_height(picture)};
    }
    for (GtkWidget *each; (each = g_queue_pop_head(&waiting)); g_object_unref(each))
        gtk_widget_queue_draw(each);
}

static gboolean draw_picture(GtkWidget *area, cairo_t *cr, Shown *shown)
{
    int width = gtk_widget_get_allocated_width(area),
        height = gtk_widget_get_allocated_height(area);
    if (shown->to_load && !g_queue_find(&waiting, area)) {
        g_queue_push_tail(&waiting, g_object_ref(area));
        g_autofree char *picture = waiting.length == 1 ? g_steal_pointer(&shown->to_load) : NULL;
        if (picture)
            puzzle_prepare_picture(picture, 2 * width, NULL, on_thumbnail, area);
    }
    if (!shown->surface)
        return TRUE;
    double zoom = MIN((double)width / shown->size.width, (double)height / shown->size.height);
    int shown_width = (int)(zoom * shown->size.width),
        shown_height = (int)(zoom * shown->size.height);
    cairo_translate(cr, (width - shown_width) >> 1, (height - shown_height) >> 1);
    paint_rounded_rectangle(cr, 0, 0, shown_width, shown_height, MIN(6, height / 12.0));
    cairo_scale(cr, zoom, zoom);
    cairo_set_source_surface(cr, shown->surface, 0, 0);
    cairo_fill(cr);
    return TRUE;
}

static GtkWidget *area_new(Shown plan)
{
    /* An empty box has no window, so clicks go to what is behind it. */
    GtkWidget *area = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    Shown *shown = g_memdup2(&plan, sizeof plan);
    g_object_set_data_full(G_OBJECT(area), "shown", shown, (GDestroyNotify)shown_free);
    g_signal_connect(area, "draw", G_CALLBACK(draw_picture), shown);
    return area;
}

GtkWidget *puzzle_widgets_picture(cairo_surface_t *picture, GtkRequisition size)
{
    return area_new((Shown){.surface = cairo_surface_reference(picture), .size = size});
}

GtkWidget *puzzle_widgets_thumbnail(const char *picture, int width, int height)
{
    GtkWidget *area = area_new((Shown){.to_load = g_strdup(picture)});
    gtk_widget_set_size_request(area, width, height);
    return area;
}

static FileRequest request_pictures(const char *title)
{
    return (FileRequest){title, .folder_setting = FOLDER_SETTING, .kind = _("Pictures"),
                         .endings = ".bmp .webp .heic .avif", .pictures = TRUE};
}

void puzzle_widgets_ask_for_files(GtkWindow *parent, PuzzleFileRequest request, FilesChosen chosen,
                                  gpointer data)
{
    FileRequest files = request_pictures(_("Open One or Several Pictures"));
    if (request == PUZZLE_OPEN_ANY) {
        files.kind = _("Pictures and puzzles");
        files.endings = ".bmp .webp .heic .avif .puzzle";
    } else if (request == PUZZLE_OPEN_FOLDER) {
        files = (FileRequest){_("Open a Folder of Pictures"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                              .folder_setting = FOLDER_SETTING};
    }
    file_chooser_ask_several(parent, &files, chosen, data);
}

void puzzle_widgets_ask_for_picture(GtkWindow *parent, const char *title, FileChosen chosen,
                                    gpointer data)
{
    FileRequest request = request_pictures(title);
    file_chooser_ask(parent, &request, chosen, data);
}

static void save_to(const char *path, gpointer parent)
{
    g_autoptr(GError) error = NULL;
    /* Without its ending the file would later be taken for a picture. */
    g_autofree char *ended = g_strconcat(path, ".puzzle", NULL);
    if (!puzzle_album_file_is_album(path) && !g_file_test(ended, G_FILE_TEST_EXISTS))
        path = ended;
    if (!puzzle_album_file_save(g_object_get_data(parent, "album-to-save"), path, &error))
        dialog_tell(parent, _("The puzzle could not be saved"), error->message);
}

void puzzle_widgets_save_album(GtkWindow *parent, const PuzzleAlbum *album)
{
    FileRequest request = {_("Save the Puzzle"), GTK_FILE_CHOOSER_ACTION_SAVE,
                           /* Translators: a file's name; keep its ending. */
                           .name = _("untitled.puzzle")};
    g_object_set_data_full(G_OBJECT(parent), "album-to-save", puzzle_album_copy(album),
                           (GDestroyNotify)g_ptr_array_unref);
    file_chooser_ask(parent, &request, save_to, parent);
}

GStrv puzzle_widgets_selected_paths(const GtkSelectionData *selection)
{
    g_autofree char *text = (char *)gtk_selection_data_get_text(selection);
    g_auto(GStrv) names = text ? g_strsplit_set(g_strstrip(text), "\r\n", -1)
                               : gtk_selection_data_get_uris(selection);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (char **name = names; name && *name; name++) {
        g_autofree char *path =
            g_path_is_absolute(*name) ? g_strdup(*name) : g_filename_from_uri(*name, NULL, NULL);
        if (path)
            g_strv_builder_add(paths, path);
        else if (**name)
            return NULL;
    }
    g_auto(GStrv) found = g_strv_builder_end(paths);
    return *found ? g_steal_pointer(&found) : NULL;
}
