#include "plugin/games/puzzle/ui/editor.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/files/album-file.h"
#include "plugin/games/puzzle/ui/field.h"
#include "plugin/games/puzzle/ui/widgets.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/dialog.h"

typedef struct {
    const char *page; /* the title of the page that starts here, or NULL */
    const char *key;
    const char *label;
} Row;

static const Row rows[PUZZLE_N_KEYS] = {
    {N_("Puzzle"), "res", N_("Picture")},
    {NULL, "cols", N_("Columns")},
    {NULL, "rows", N_("Rows")},
    {NULL, "swp", N_("Swapping")},
    {NULL, "rot", N_("Turning")},
    {NULL, "fif", N_("Fifteen rules instead")},
    {NULL, "g", N_("Show the grid")},
    {N_("Look"), "al", N_("Opacity of the puzzle")},
    {NULL, "alChk", N_("Opacity of a marked cell")},
    {NULL, "alBkg", N_("Opacity of the picture beneath")},
    {NULL, "alSwp", N_("Cross-fade swaps")},
    {NULL, "alRot", N_("Cross-fade turns")},
    {N_("Moves"), "tmSwp", N_("Length of a swap, ms")},
    {NULL, "tmRot", N_("Length of a turn, ms")},
    {NULL, "tmShw", N_("Pause before either, ms")},
    {NULL, "tmHnt1", N_("Hint fades in, ms")},
    {NULL, "tmHnt2", N_("Hint stays, ms")},
    {NULL, "tmHnt3", N_("Hint fades out, ms")},
    {N_("Start and End"), "tmBeg", N_("Wait before starting, ms")},
    {NULL, "tmOpn", N_("Fade in, ms")},
    {NULL, "tmStt", N_("Show the picture, ms")},
    {NULL, "tmMix", N_("Shuffle, ms")},
    {NULL, "tmFin", N_("Show the solved picture, ms")},
    {NULL, "tmCls", N_("Fade out, ms")},
    {N_("On Solving"), "obj", N_("Next puzzle")},
    {NULL, "st", N_("State to put it into")},
    {NULL, "parObj", N_("Puzzle to change")},
    {NULL, "par", N_("Key to set")},
    {NULL, "val", N_("Value to set")},
};

typedef struct {
    GtkWindow *dialog;
    PuzzleAlbum *album;
    int index;
    GtkWidget *puzzles; /* which one the fields show */
    GtkWidget *fields[PUZZLE_N_KEYS];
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

static void show_level(Editor *editor)
{
    for (int i = 0; i < PUZZLE_N_KEYS; i++) {
        const PuzzleKey *key = puzzle_key_find(rows[i].key);
        g_autofree char *value = puzzle_level_get(level_of(editor), key);
        puzzle_field_set(editor->fields[i], key, value, editor->album);
    }
}

static void read_level(Editor *editor)
{
    for (int i = 0; i < PUZZLE_N_KEYS; i++) {
        g_autofree char *value = puzzle_field_get(editor->fields[i]);
        puzzle_level_set(level_of(editor), puzzle_key_find(rows[i].key), value, NULL);
    }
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

static void save_to(const char *path, gpointer data)
{
    Editor *editor = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(PuzzleAlbum) album = checked_album(editor);
    /* Without its ending the file would later be taken for a picture. */
    g_autofree char *ended = g_strconcat(path, ".puzzle", NULL);
    if (!puzzle_album_file_is_album(path) && !g_file_test(ended, G_FILE_TEST_EXISTS))
        path = ended;
    if (album && !puzzle_album_file_save(album, path, &error))
        dialog_tell(editor->dialog, _("The puzzle could not be saved"), error->message);
}

static void on_save(Editor *editor)
{
    g_autoptr(PuzzleAlbum) album = checked_album(editor);
    if (album)
        puzzle_widgets_ask_for_file(editor->dialog, PUZZLE_SAVE_ALBUM, save_to, editor);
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
    puzzle_widgets_ask_for_file(editor->dialog, PUZZLE_OPEN_PICTURE, set_picture, editor);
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
    GtkWidget *browse = puzzle_widgets_button("…", G_CALLBACK(on_browse), editor);
    announce_set_name(browse, _("Open a Picture"));
    gtk_box_pack_start(GTK_BOX(box), field, TRUE, TRUE, 0);
    gtk_container_add(GTK_CONTAINER(box), browse);
    return box;
}

static void add_row(Editor *editor, GtkGrid *grid, int index)
{
    const PuzzleKey *key = puzzle_key_find(rows[index].key);
    GtkWidget *field = editor->fields[index] = puzzle_field_new(key);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _(rows[index].label), "xalign", 0.0,
                                    "hexpand", TRUE, "mnemonic-widget", field, NULL);
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "label", key->name, "xalign", 1.0, NULL);
    gtk_style_context_add_class(gtk_widget_get_style_context(name), "dim-label");
    announce_set_name(field, _(rows[index].label));
    if (key->kind == PUZZLE_KIND_PICTURE)
        field = with_browse_button(editor, field);
    gtk_grid_attach(grid, label, 0, index, 1, 1);
    gtk_grid_attach(grid, name, 1, index, 1, 1);
    gtk_grid_attach(grid, field, 2, index, 1, 1);
}

static GtkWidget *build_pages(Editor *editor)
{
    GtkWidget *notebook = gtk_notebook_new(), *grid = NULL;
    for (int i = 0; i < PUZZLE_N_KEYS; i++) {
        if (rows[i].page) {
            grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, "margin", 12,
                                NULL);
            gtk_notebook_append_page(GTK_NOTEBOOK(notebook), grid, gtk_label_new(_(rows[i].page)));
        }
        add_row(editor, GTK_GRID(grid), i);
    }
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
    GtkWidget *page = puzzle_widgets_page(), *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    if (album->len > 1)
        gtk_container_add(GTK_CONTAINER(page), build_puzzle_list(editor));
    gtk_box_pack_start(GTK_BOX(page), build_pages(editor), TRUE, TRUE, 0);
    show_level(editor);

    GtkWidget *apply = puzzle_widgets_button(_("_Apply"), G_CALLBACK(on_apply), editor);
    gtk_container_add(GTK_CONTAINER(row),
                      puzzle_widgets_button(_("_Defaults"), G_CALLBACK(on_defaults), editor));
    gtk_container_add(GTK_CONTAINER(row),
                      puzzle_widgets_button(_("_Save As…"), G_CALLBACK(on_save), editor));
    gtk_box_pack_end(GTK_BOX(row), apply, FALSE, FALSE, 0);
    gtk_container_add(GTK_CONTAINER(page), row);

    editor->dialog = dialog_new(_("Puzzle Settings"), page);
    puzzle_widgets_make_default(apply);
    g_object_set_data_full(G_OBJECT(editor->dialog), "editor", editor, (GDestroyNotify)editor_free);
    return editor->dialog;
}
