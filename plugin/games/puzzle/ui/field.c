#include "plugin/games/puzzle/ui/field.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/rules/presets.h"
#include "plugin/games/puzzle/ui/narration.h"

const PuzzleFieldRow puzzle_field_rows[PUZZLE_N_KEYS] = {
    {N_("Puzzle"), "res", N_("Picture")},
    {NULL, "cols", N_("Columns")},
    {NULL, "rows", N_("Rows")},
    {NULL, "fit", N_("More rows for an upright picture")},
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
    {N_("On Solving"), "obj", N_("Go on to")},
    {NULL, "st", N_("That one begins")},
    {NULL, "par", N_("Setting to change then")},
    {NULL, "parObj", N_("In the puzzle")},
    {NULL, "val", N_("Its new value")},
};

/* NULL for a state that a player could not tell from the one before it. */
static const char *const beginnings[PUZZLE_N_STATES] = {
    [PUZZLE_INIT] = N_("As usual"),
    [PUZZLE_OPEN] = N_("Fading in"),
    [PUZZLE_START] = N_("With its whole picture"),
    [PUZZLE_MIX] = N_("With the shuffle"),
    [PUZZLE_WAIT1] = N_("Already shuffled"),
    [PUZZLE_FINAL] = N_("Solved, as a closing picture"),
    [PUZZLE_CLOSE] = N_("Solved, and fades out at once"),
    [PUZZLE_END] = N_("Not at all"),
    [PUZZLE_HINT] = N_("As a glimpse, and then ends"),
};

static GtkWidget *spin_button_new(const PuzzleKey *key, double step)
{
    GtkWidget *spin = gtk_spin_button_new_with_range(key->min, key->max, step);
    g_object_set(spin, "activates-default", TRUE, "digits", step < 1 ? 2 : 0, "width-chars", 6,
                 NULL);
    return spin;
}

static GtkWidget *list_new(void)
{
    GtkWidget *list = gtk_combo_box_text_new();
    g_autoptr(GList) cells = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(list));
    g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", 22, NULL);
    gtk_combo_box_set_popup_fixed_width(GTK_COMBO_BOX(list), FALSE);
    return list;
}

GtkWidget *puzzle_field_new(const PuzzleKey *key)
{
    switch (key->kind) {
    case PUZZLE_KIND_COUNT:
        return spin_button_new(key, 1);
    case PUZZLE_KIND_OPACITY:
        return spin_button_new(key, 0.05);
    case PUZZLE_KIND_TIME:
        return spin_button_new(key, 50);
    case PUZZLE_KIND_SWITCH:
        return g_object_new(GTK_TYPE_SWITCH, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_CENTER,
                            NULL);
    default:
        return list_new();
    }
}

/* A file's name need not be UTF-8, as an item's id must be. */
static void add_item(GtkComboBoxText *list, const char *value, const char *title)
{
    g_autofree char *id = g_uri_escape_string(value, NULL, FALSE);
    gtk_combo_box_text_append(list, id, title);
}

static void add_pictures(GtkComboBoxText *list, const char *current)
{
    for (int i = 0; i < PUZZLE_N_BUILTINS; i++)
        add_item(list, puzzle_builtins[i].picture, _(puzzle_builtins[i].title));
    g_autofree char *title = puzzle_presets_picture_title(current);
    if (puzzle_presets_find_builtin(current) < 0)
        add_item(list, current, title);
}

static void add_beginnings(GtkComboBoxText *list, const char *current)
{
    for (PuzzleState state = 0; state < PUZZLE_N_STATES; state++) {
        gboolean has_twin = state + 1 < PUZZLE_N_STATES && !beginnings[state + 1];
        gboolean is_twin = has_twin && g_str_equal(current, puzzle_state_name(state + 1));
        if (beginnings[state])
            add_item(list, is_twin ? current : puzzle_state_name(state), _(beginnings[state]));
    }
}

static void add_discs(GtkComboBoxText *list, const char *angles)
{
    /* Translators: %s is the number of angles that each disc can take. */
    g_autofree char *label = g_strdup_printf(_("Discs, 1/%s of a turn"), angles);
    add_item(list, angles, label);
}

static void add_turnings(GtkComboBoxText *list, const char *value)
{
    static const char *const listed[] = {"", "0", "1", "2", "3", "4", "6", "8", NULL};
    add_item(list, g_str_equal(value, "1") ? "1" : "0", _("No turning"));
    add_item(list, "2", _("Half turns"));
    add_item(list, "4", _("Quarter turns"));
    add_discs(list, "3");
    add_discs(list, "6");
    add_discs(list, "8");
    if (!g_strv_contains(listed, value))
        add_discs(list, value);
}

static void fill_list(GtkComboBoxText *list, const PuzzleKey *key, const char *value,
                      const PuzzleAlbum *album)
{
    PuzzleKind kind = key->kind;
    gtk_combo_box_text_remove_all(list);
    if (kind == PUZZLE_KIND_PICTURE)
        add_pictures(list, value);
    if (kind == PUZZLE_KIND_ANGLES)
        add_turnings(list, value);
    if (kind == PUZZLE_KIND_OBJECT)
        add_item(list, "",
                 g_str_equal(key->name, "obj") ? _("No other puzzle")
                                               : _("The puzzle that follows"));
    if (kind == PUZZLE_KIND_PROPERTY || kind == PUZZLE_KIND_VALUE)
        add_item(list, "", _("Nothing"));
    for (guint i = 0; kind == PUZZLE_KIND_OBJECT && i < album->len; i++) {
        const PuzzleLevel *level = album->pdata[i];
        add_item(list, level->name, puzzle_narration_name(level));
    }
    for (int i = 0; kind == PUZZLE_KIND_PROPERTY && i < PUZZLE_N_KEYS; i++)
        if (puzzle_key_is_property(puzzle_key_find(puzzle_field_rows[i].key)))
            add_item(list, puzzle_field_rows[i].key, _(puzzle_field_rows[i].label));
    if (kind == PUZZLE_KIND_STATE)
        add_beginnings(list, value);
    g_autofree char *id = g_uri_escape_string(value, NULL, FALSE);
    gtk_combo_box_set_active_id(GTK_COMBO_BOX(list), id);
}

void puzzle_field_set(GtkWidget *field, const PuzzleKey *key, const char *value,
                      const PuzzleAlbum *album)
{
    if (GTK_IS_SPIN_BUTTON(field))
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(field), g_ascii_strtod(value, NULL));
    else if (GTK_IS_SWITCH(field))
        gtk_switch_set_active(GTK_SWITCH(field), g_str_equal(value, "1"));
    else
        fill_list(GTK_COMBO_BOX_TEXT(field), key, value, album);
}

char *puzzle_field_get(GtkWidget *field)
{
    if (GTK_IS_SPIN_BUTTON(field)) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        gtk_spin_button_update(GTK_SPIN_BUTTON(field));
        return g_strdup(g_ascii_formatd(text, sizeof text, "%.2f",
                                        gtk_spin_button_get_value(GTK_SPIN_BUTTON(field))));
    }
    if (GTK_IS_SWITCH(field))
        return g_strdup(gtk_switch_get_active(GTK_SWITCH(field)) ? "1" : "0");
    return g_uri_unescape_string(gtk_combo_box_get_active_id(GTK_COMBO_BOX(field)), NULL);
}
