#include "plugin/games/puzzle/ui/field.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/rules/presets.h"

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
    g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", 14, NULL);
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
    case PUZZLE_KIND_VALUE:
        return g_object_new(GTK_TYPE_ENTRY, "activates-default", TRUE, "width-chars", 12, NULL);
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

static void fill_list(GtkComboBoxText *list, PuzzleKind kind, const char *value,
                      const PuzzleAlbum *album)
{
    gtk_combo_box_text_remove_all(list);
    if (kind == PUZZLE_KIND_PICTURE)
        add_pictures(list, value);
    if (kind == PUZZLE_KIND_ANGLES) {
        add_item(list, g_str_equal(value, "1") ? "1" : "0", _("No turning"));
        add_item(list, "2", _("Half turns"));
        add_item(list, "4", _("Quarter turns"));
    }
    if (kind == PUZZLE_KIND_OBJECT || kind == PUZZLE_KIND_PROPERTY)
        add_item(list, "", "—");
    for (guint i = 0; kind == PUZZLE_KIND_OBJECT && i < album->len; i++) {
        const PuzzleLevel *level = album->pdata[i];
        add_item(list, level->name, level->name);
    }
    for (int i = 0; kind == PUZZLE_KIND_PROPERTY && i < PUZZLE_N_KEYS; i++)
        if (puzzle_key_is_property(&puzzle_keys[i]))
            add_item(list, puzzle_keys[i].name, puzzle_keys[i].name);
    for (PuzzleState i = 0; kind == PUZZLE_KIND_STATE && i < PUZZLE_N_STATES; i++)
        add_item(list, puzzle_state_name(i), puzzle_state_name(i));
    g_autofree char *id = g_uri_escape_string(value, NULL, FALSE);
    gtk_combo_box_set_active_id(GTK_COMBO_BOX(list), id);
}

void puzzle_field_set(GtkWidget *field, const PuzzleKey *key, const char *value,
                      const PuzzleAlbum *album)
{
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    if (GTK_IS_SPIN_BUTTON(field))
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(field), g_ascii_strtod(value, NULL));
    else if (GTK_IS_SWITCH(field))
        gtk_switch_set_active(GTK_SWITCH(field), g_str_equal(value, "1"));
    else if (GTK_IS_ENTRY(field))
        gtk_entry_set_text(GTK_ENTRY(field), valid);
    else
        fill_list(GTK_COMBO_BOX_TEXT(field), key->kind, value, album);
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
    if (GTK_IS_ENTRY(field))
        return g_strstrip(g_strdup(gtk_entry_get_text(GTK_ENTRY(field))));
    return g_uri_unescape_string(gtk_combo_box_get_active_id(GTK_COMBO_BOX(field)), NULL);
}
