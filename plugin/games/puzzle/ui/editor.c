#include "plugin/games/puzzle/ui/editor.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/files/album-file.h"
#include "plugin/games/puzzle/ui/field.h"
#include "plugin/games/puzzle/ui/widgets.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

typedef struct {
    GtkWindow *dialog;
    PuzzleAlbum *album;
    int index;
    GtkWidget *puzzles; /* which one the fields show */
    GtkWidget *fields[PUZZLE_N_KEYS];
    gboolean filling; /* so a field changes without the player */
    PuzzleEdited edited;
    gpointer data;
} Editor;

static void editor_free(Editor *editor)
{
    g_ptr_array_unref(editor->album);
    g_free(editor);
}

static PuzzleLevel *level_of(const Editor *editor)
{
    return editor->album->pdata[editor->index];
}

static GtkWidget **field_of(Editor *editor, const char *key)
{
    int index = 0;
    while (!g_str_equal(puzzle_field_rows[index].key, key))
        index++;
    return &editor->fields[index];
}

/* The value to set is edited in the way of the setting that gets it. */
static void show_value(Editor *editor)
{
    const PuzzleLevel *level = level_of(editor);
    const PuzzleKey *key = puzzle_key_find(*level->property ? level->property : "val");
    GtkWidget **field = field_of(editor, "val"), *holder = gtk_widget_get_parent(*field);
    gtk_widget_destroy(*field);
    *field = puzzle_field_new(key);
    announce_set_name(*field, _("Its new value"));
    gtk_box_pack_start(GTK_BOX(holder), *field, TRUE, TRUE, 0);
    gtk_widget_show(*field);
    puzzle_field_set(*field, key, level->value, editor->album);
}

static void show_level(Editor *editor)
{
    const PuzzleLevel *level = level_of(editor);
    editor->filling = TRUE;
    for (int i = 0; i < PUZZLE_N_KEYS; i++) {
        const PuzzleKey *key = puzzle_key_find(puzzle_field_rows[i].key);
        g_autofree char *value = puzzle_level_get(level, key);
        if (key->kind != PUZZLE_KIND_VALUE)
            puzzle_field_set(editor->fields[i], key, value, editor->album);
    }
    show_value(editor);
    editor->filling = FALSE;
}

/* What depends on a choice that is not made is left out, so that no file's rule can be broken. */
static void read_level(Editor *editor)
{
    PuzzleLevel *level = level_of(editor);
    for (int i = 0; i < PUZZLE_N_KEYS; i++) {
        g_autofree char *value = puzzle_field_get(editor->fields[i]);
        puzzle_level_set(level, puzzle_key_find(puzzle_field_rows[i].key), value ? value : "",
                         NULL);
    }
    if (!*level->next)
        level->next_state = PUZZLE_INIT;
    if (!*level->property)
        *level->changed = *level->value = '\0';
    else if (!*level->changed && !*level->next)
        puzzle_level_set(level, puzzle_key_find("parObj"), level->name, NULL);
}

static gboolean is_chosen(Editor *editor, const char *key)
{
    return gtk_combo_box_get_active(GTK_COMBO_BOX(*field_of(editor, key))) > 0;
}

static void on_next_changed(Editor *editor)
{
    gtk_widget_set_sensitive(*field_of(editor, "st"), is_chosen(editor, "obj"));
}

static void on_property_changed(Editor *editor)
{
    gtk_widget_set_sensitive(*field_of(editor, "parObj"), is_chosen(editor, "par"));
    gtk_widget_set_sensitive(gtk_widget_get_parent(*field_of(editor, "val")),
                             is_chosen(editor, "par"));
    if (editor->filling)
        return;
    read_level(editor);
    PuzzleLevel *level = level_of(editor);
    g_autofree char *value =
        *level->property ? puzzle_level_get(level, puzzle_key_find(level->property)) : g_strdup("");
    puzzle_level_set(level, puzzle_key_find("val"), value, NULL);
    show_value(editor);
}

/* The album as edited, or NULL once the player has been told what is wrong with it. */
static PuzzleAlbum *checked_album(Editor *editor)
{
    g_autoptr(GError) error = NULL;
    read_level(editor);
    PuzzleAlbum *album = puzzle_album_reread(editor->album, puzzle_album_file_find_picture,
                                             (gpointer)g_get_home_dir(), &error);
    if (!album)
        dialog_tell(editor->dialog, _("These settings cannot be used"), error->message);
    return album;
}

static void on_apply(Editor *editor)
{
    g_autoptr(PuzzleAlbum) album = checked_album(editor);
    if (!album)
        return;
    editor->edited(album, editor->data);
    gtk_widget_destroy(GTK_WIDGET(editor->dialog));
}

static void on_save(Editor *editor)
{
    g_autoptr(PuzzleAlbum) album = checked_album(editor);
    if (album)
        puzzle_widgets_save_album(editor->dialog, album);
}

static void on_defaults(Editor *editor)
{
    read_level(editor);
    for (const PuzzleKey *key = puzzle_keys; key < puzzle_keys + PUZZLE_N_KEYS; key++)
        if (key->kind != PUZZLE_KIND_PICTURE)
            puzzle_level_set(level_of(editor), key, key->fallback, NULL);
    show_level(editor);
}

static void set_picture(const char *path, gpointer editor)
{
    read_level(editor);
    puzzle_level_set(level_of(editor), puzzle_key_find("res"), path, NULL);
    show_level(editor);
}

static void on_browse(Editor *editor)
{
    puzzle_widgets_ask_for_picture(editor->dialog, _("Open a Picture"), set_picture, editor);
}

static void on_other_puzzle(Editor *editor)
{
    int index = gtk_combo_box_get_active(GTK_COMBO_BOX(editor->puzzles));
    if (index < 0)
        return;
    read_level(editor);
    editor->index = index;
    show_level(editor);
}

static GtkWidget *with_browse_button(Editor *editor, GtkWidget *field)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *browse = widgets_new_button("…", G_CALLBACK(on_browse), editor);
    announce_set_name(browse, _("Open a Picture"));
    gtk_box_pack_start(GTK_BOX(box), field, TRUE, TRUE, 0);
    gtk_container_add(GTK_CONTAINER(box), browse);
    return box;
}

static void add_row(Editor *editor, GtkGrid *grid, int index)
{
    const PuzzleKey *key = puzzle_key_find(puzzle_field_rows[index].key);
    GtkWidget *field = editor->fields[index] = puzzle_field_new(key);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _(puzzle_field_rows[index].label),
                                    "xalign", 0.0, "hexpand", TRUE, "mnemonic-widget", field, NULL);
    gtk_label_set_line_wrap(GTK_LABEL(label), screen_is_narrow());
    g_autofree char *in_files = g_strdup_printf(_("In a .puzzle file: %s"), key->name);
    gtk_widget_set_tooltip_text(label, in_files);
    announce_set_name(field, _(puzzle_field_rows[index].label));
    if (key->kind == PUZZLE_KIND_PICTURE)
        field = with_browse_button(editor, field);
    if (key->kind == PUZZLE_KIND_VALUE)
        field = g_object_new(GTK_TYPE_BOX, "child", field, NULL);
    gtk_grid_attach(grid, label, 0, index * (screen_is_narrow() ? 2 : 1), 1, 1);
    gtk_grid_attach_next_to(grid, field, label, screen_is_narrow() ? GTK_POS_BOTTOM : GTK_POS_RIGHT,
                            1, 1);
}

static GtkWidget *build_pages(Editor *editor)
{
    GtkWidget *notebook = g_object_new(GTK_TYPE_NOTEBOOK, "scrollable", screen_is_narrow(), NULL),
              *grid = NULL;
    for (int i = 0; i < PUZZLE_N_KEYS; i++) {
        if (puzzle_field_rows[i].page) {
            grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, "margin", 12,
                                NULL);
            gtk_notebook_append_page(GTK_NOTEBOOK(notebook), grid,
                                     gtk_label_new(_(puzzle_field_rows[i].page)));
        }
        add_row(editor, GTK_GRID(grid), i);
    }
    g_signal_connect_swapped(*field_of(editor, "obj"), "changed", G_CALLBACK(on_next_changed),
                             editor);
    g_signal_connect_swapped(*field_of(editor, "par"), "changed", G_CALLBACK(on_property_changed),
                             editor);
    return notebook;
}

static GtkWidget *build_puzzle_list(Editor *editor)
{
    const PuzzleKey *key = puzzle_key_find("obj");
    editor->puzzles = puzzle_field_new(key);
    puzzle_field_set(editor->puzzles, key, level_of(editor)->name, editor->album);
    gtk_combo_box_text_remove(GTK_COMBO_BOX_TEXT(editor->puzzles), 0);
    announce_set_name(editor->puzzles, _("Puzzle to edit"));
    g_signal_connect_swapped(editor->puzzles, "changed", G_CALLBACK(on_other_puzzle), editor);
    return editor->puzzles;
}

GtkWindow *puzzle_editor_new(const PuzzleAlbum *album, int index, PuzzleEdited edited,
                             gpointer data)
{
    Editor *editor = g_new0(Editor, 1);
    *editor =
        (Editor){.album = puzzle_album_copy(album), .index = index, .edited = edited, .data = data};
    GtkWidget *page = widgets_new_column(), *row = gtk_box_new(screen_row_orientation(), 8);
    if (album->len > 1)
        gtk_container_add(GTK_CONTAINER(page), build_puzzle_list(editor));
    gtk_box_pack_start(GTK_BOX(page), build_pages(editor), TRUE, TRUE, 0);
    show_level(editor);

    GtkWidget *apply = widgets_new_button(_("_Apply"), G_CALLBACK(on_apply), editor);
    gtk_container_add(GTK_CONTAINER(row),
                      widgets_new_button(_("_Defaults"), G_CALLBACK(on_defaults), editor));
    gtk_container_add(GTK_CONTAINER(row),
                      widgets_new_button(_("_Save As…"), G_CALLBACK(on_save), editor));
    gtk_box_pack_end(GTK_BOX(row), apply, FALSE, FALSE, 0);
    gtk_container_add(GTK_CONTAINER(page), row);

    editor->dialog = dialog_new(_("Puzzle Settings"), screen_scroller_new(page));
    widgets_make_default(apply);
    g_object_set_data_full(G_OBJECT(editor->dialog), "editor", editor, (GDestroyNotify)editor_free);
    return editor->dialog;
}
