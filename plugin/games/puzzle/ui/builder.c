#include "plugin/games/puzzle/ui/builder.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/files/album-file.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "plugin/games/puzzle/ui/narration.h"
#include "plugin/games/puzzle/ui/widgets.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

static const GtkTargetEntry targets[] = {{"PARLOUR_ALBUM_ROW", GTK_TARGET_SAME_APP, 0},
                                         {"text/uri-list", 0, 0}};

typedef struct {
    GtkWindow *dialog;
    PuzzleAlbum *album; /* in the order of the list */
    PuzzleLevel *model;
    gboolean changed;
    GtkListBox *list;
    GtkWidget *up, *down, *remove;
    PuzzleEdited edited;
    gpointer data;
} Builder;

static void builder_free(Builder *builder)
{
    g_ptr_array_unref(builder->album);
    puzzle_level_free(builder->model);
    g_free(builder);
}

/* The puzzles as they are first played, and then any that are never reached. */
static PuzzleAlbum *in_order_of_play(const PuzzleAlbum *album)
{
    g_autoptr(GArray) route = puzzle_album_route(album, 0, NULL);
    PuzzleAlbum *ordered = puzzle_album_new(puzzle_level_copy(album->pdata[0]));
    for (guint i = 0; i < route->len + album->len; i++) {
        const PuzzleLevel *level =
            album->pdata[i < route->len ? (guint)g_array_index(route, PuzzleStop, i).index
                                        : i - route->len];
        if (puzzle_album_find(ordered, level->name) < 0)
            g_ptr_array_add(ordered, puzzle_level_copy(level));
    }
    return ordered;
}

static int selected(const Builder *builder)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(builder->list);
    return row ? gtk_list_box_row_get_index(row) : -1;
}

static void update_buttons(Builder *builder)
{
    int index = selected(builder), count = (int)builder->album->len;
    gtk_widget_set_sensitive(builder->up, index > 0);
    gtk_widget_set_sensitive(builder->down, index >= 0 && index < count - 1);
    gtk_widget_set_sensitive(builder->remove, index >= 0 && count > 1);
}

static void select_row(Builder *builder, int index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(builder->list, index);
    gtk_list_box_select_row(builder->list, row);
    update_buttons(builder);
    int height = gtk_widget_get_allocated_height(GTK_WIDGET(row));
    if (height > 1)
        gtk_adjustment_clamp_page(gtk_list_box_get_adjustment(builder->list), index * height,
                                  (index + 1) * height);
}

/* The dragged row is the selected one, so the drag need carry nothing. */
static void on_drag_begin(GtkWidget *handle, GdkDragContext *context, Builder *builder)
{
    gtk_list_box_select_row(builder->list, GTK_LIST_BOX_ROW(gtk_widget_get_parent(handle)));
}

static void on_drag_data_get(GtkWidget *handle, GdkDragContext *context,
                             GtkSelectionData *selection)
{
    gtk_selection_data_set(selection, gtk_selection_data_get_target(selection), 8,
                           (const guchar *)"", 1);
}

static void add_row(Builder *builder, const PuzzleLevel *level)
{
    PuzzleRules rules = puzzle_rules_of(level);
    g_autofree char *detail = puzzle_narration_rules(&rules);
    GtkContainer *box = g_object_new(GTK_TYPE_BOX, "spacing", 12, "margin", 4, NULL);
    gtk_container_add(box, puzzle_widgets_thumbnail(level->picture, 64, 48));
    GtkWidget *words = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                    GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
    g_object_set(widgets_add(words, widgets_new_line(puzzle_narration_name(level))), "ellipsize",
                 PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 20, NULL);
    widgets_add(words, widgets_new_label(detail, "dim-label"));
    gtk_container_add(box, words);
    GtkWidget *handle = g_object_new(GTK_TYPE_EVENT_BOX, "child", box, NULL);
    gtk_drag_source_set(handle, GDK_BUTTON1_MASK, targets, 1, GDK_ACTION_COPY);
    g_signal_connect(handle, "drag-begin", G_CALLBACK(on_drag_begin), builder);
    g_signal_connect(handle, "drag-data-get", G_CALLBACK(on_drag_data_get), NULL);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", handle, NULL);
    announce_set_name(row, puzzle_narration_name(level));
    gtk_widget_show_all(row);
    gtk_container_add(GTK_CONTAINER(builder->list), row);
}

static void move_selected(Builder *builder, int to)
{
    int from = selected(builder);
    if (from < 0 || from == to)
        return;
    g_autoptr(GtkWidget) row =
        g_object_ref(GTK_WIDGET(gtk_list_box_get_selected_row(builder->list)));
    g_ptr_array_insert(builder->album, to, g_ptr_array_steal_index(builder->album, from));
    builder->changed = TRUE;
    gtk_list_box_unselect_all(builder->list);
    gtk_container_remove(GTK_CONTAINER(builder->list), row);
    gtk_list_box_insert(builder->list, row, to);
    select_row(builder, to);
}

static void on_up(Builder *builder)
{
    move_selected(builder, selected(builder) - 1);
}

static void on_down(Builder *builder)
{
    move_selected(builder, selected(builder) + 1);
}

static void on_remove(Builder *builder)
{
    int index = selected(builder);
    g_ptr_array_remove_index(builder->album, index);
    builder->changed = TRUE;
    gtk_widget_destroy(GTK_WIDGET(gtk_list_box_get_selected_row(builder->list)));
    select_row(builder, MIN(index, (int)builder->album->len - 1));
}

static void add_files(const char *const *paths, gpointer data)
{
    Builder *builder = data;
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) pictures =
        puzzle_album_file_list(paths, PUZZLE_ALBUM_MAX_LEVELS - builder->album->len, &error);
    if (!pictures)
        dialog_tell(builder->dialog, _("The pictures cannot be added"), error->message);
    for (char **picture = pictures; picture && *picture; picture++) {
        puzzle_presets_append(builder->album, builder->model, *picture);
        add_row(builder, builder->album->pdata[builder->album->len - 1]);
        builder->changed = TRUE;
    }
    update_buttons(builder);
}

static void on_dropped(GtkWidget *list, GdkDragContext *context, int x, int y,
                       GtkSelectionData *selection, guint info, guint time, Builder *builder)
{
    g_auto(GStrv) paths = puzzle_widgets_selected_paths(selection);
    GtkListBoxRow *row = gtk_list_box_get_row_at_y(builder->list, y);
    if (paths)
        add_files((const char *const *)paths, builder);
    else if (gtk_drag_get_source_widget(context))
        move_selected(builder,
                      row ? gtk_list_box_row_get_index(row) : (int)builder->album->len - 1);
}

static void on_add_pictures(Builder *builder)
{
    puzzle_widgets_ask_for_files(builder->dialog, PUZZLE_OPEN_PICTURES, add_files, builder);
}

static void on_add_folder(Builder *builder)
{
    puzzle_widgets_ask_for_files(builder->dialog, PUZZLE_OPEN_FOLDER, add_files, builder);
}

/* NULL once the player has been told what is wrong with it. */
static PuzzleAlbum *checked_album(Builder *builder)
{
    g_autoptr(GError) error = NULL;
    if (builder->changed)
        puzzle_album_chain(builder->album);
    PuzzleAlbum *album = puzzle_album_reread(builder->album, NULL, NULL, &error);
    if (!album)
        dialog_tell(builder->dialog, _("These settings cannot be used"), error->message);
    return album;
}

static void on_save(Builder *builder)
{
    g_autoptr(PuzzleAlbum) album = checked_album(builder);
    if (album)
        puzzle_widgets_save_album(builder->dialog, album);
}

static void on_apply(Builder *builder)
{
    g_autoptr(PuzzleAlbum) album = checked_album(builder);
    if (!album)
        return;
    if (builder->changed)
        builder->edited(album, builder->data);
    gtk_widget_destroy(GTK_WIDGET(builder->dialog));
}

static GtkWidget *build_list(Builder *builder)
{
    GtkWidget *list = gtk_list_box_new(), *box = gtk_box_new(screen_row_orientation(), 12);
    GtkWidget *side = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    builder->list = GTK_LIST_BOX(list);
    announce_set_name(list, _("Pictures"));
    gtk_drag_dest_set(list, GTK_DEST_DEFAULT_ALL, targets, G_N_ELEMENTS(targets), GDK_ACTION_COPY);
    g_signal_connect(list, "drag-data-received", G_CALLBACK(on_dropped), builder);
    gtk_container_add(GTK_CONTAINER(box),
                      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "shadow-type", GTK_SHADOW_IN, "expand", TRUE, "width-request",
                                   screen_is_narrow() ? 300 : 360, "height-request", 300, "child",
                                   list, NULL));
    widgets_add(side,
                widgets_new_button(_("Add _Pictures…"), G_CALLBACK(on_add_pictures), builder));
    widgets_add(side, widgets_new_button(_("Add a _Folder…"), G_CALLBACK(on_add_folder), builder));
    builder->up = widgets_add(side, widgets_new_button(_("Move _Up"), G_CALLBACK(on_up), builder));
    builder->down =
        widgets_add(side, widgets_new_button(_("Move _Down"), G_CALLBACK(on_down), builder));
    builder->remove =
        widgets_add(side, widgets_new_button(_("_Take Out"), G_CALLBACK(on_remove), builder));
    gtk_widget_set_margin_top(builder->up, 12);
    gtk_container_add(GTK_CONTAINER(box), side);
    return box;
}

static void on_destroy(Builder *builder)
{
    g_signal_handlers_disconnect_by_data(builder->list, builder);
}

GtkWindow *puzzle_builder_new(const PuzzleAlbum *album, int index, PuzzleEdited edited,
                              gpointer data)
{
    Builder *builder = g_new0(Builder, 1);
    *builder = (Builder){.album = in_order_of_play(album),
                         .model = puzzle_level_copy(album->pdata[index]),
                         .edited = edited,
                         .data = data};
    PuzzleLevel *first = builder->album->pdata[0];
    if (album->len == 1 && g_str_equal(first->name, PUZZLE_DEFAULT_NAME) && !*first->next &&
        !*first->changed)
        puzzle_presets_name(builder->album, first);
    GtkWidget *page = widgets_new_column(), *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    gtk_container_add(GTK_CONTAINER(page), build_list(builder));
    for (guint i = 0; i < builder->album->len; i++)
        add_row(builder, builder->album->pdata[i]);
    select_row(builder, MAX(puzzle_album_find(builder->album, builder->model->name), 0));
    g_signal_connect_swapped(builder->list, "row-selected", G_CALLBACK(update_buttons), builder);

    GtkWidget *apply = widgets_new_button(_("_Apply"), G_CALLBACK(on_apply), builder);
    widgets_add(row, widgets_new_button(_("_Save As…"), G_CALLBACK(on_save), builder));
    gtk_box_pack_end(GTK_BOX(row), apply, FALSE, FALSE, 0);
    gtk_container_add(GTK_CONTAINER(page), row);

    builder->dialog = dialog_new(_("Album"), page);
    widgets_make_default(apply);
    g_signal_connect_swapped(builder->dialog, "destroy", G_CALLBACK(on_destroy), builder);
    g_object_set_data_full(G_OBJECT(builder->dialog), "builder", builder,
                           (GDestroyNotify)builder_free);
    return builder->dialog;
}
