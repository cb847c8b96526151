#include "plugin/shell/room/rows.h"

#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/people/face.h"
#include "plugin/shell/window/widgets.h"

#define FACE_SIZE 26
#define ROW_KEY "duel-row"

static const char STYLE[] =
    ".duel-rows { border: 1px solid @borders; border-radius: 8px;"
    "  background: @theme_base_color; }"
    ".duel-rows list, .duel-rows viewport { background: none; }"
    ".duel-rows list { padding: 3px; }"
    ".duel-rows row { padding: 4px 8px; border-radius: 6px; }"
    ".duel-rows row.duel-own { background: alpha(@theme_selected_bg_color, 0.14); }"
    ".duel-own .duel-name { font-weight: bold; }"
    ".duel-rows .quiet { font-size: 0.9em; }"
    ".duel-figure { font-weight: bold; font-feature-settings: 'tnum'; }";

struct Rows {
    RoomDuels *room;
    GtkWidget *frame;
    GtkWidget *list;
    GtkWidget *empty;
    GtkSizeGroup *ranks;
    GtkSizeGroup *figures;
    GHashTable *by_key; /* of Row */
    int added;
};

typedef struct {
    char *key;
    int position; /* -1 unless it has been added this time */
    GtkWidget *widget;
    GtkWidget *rank;
    GtkWidget *face;
    GtkWidget *title;
    GtkWidget *detail;
    GtkWidget *note;
    GtkWidget *figure;
    GtkWidget *button;
} Row;

static Row *row_of(GtkListBoxRow *widget)
{
    return g_object_get_data(G_OBJECT(widget), ROW_KEY);
}

static void row_free(void *row)
{
    g_free(((Row *)row)->key);
    g_free(row);
}

static GtkWidget *add_label(GtkWidget *box, const char *style, GtkSizeGroup *column)
{
    GtkWidget *label = widgets_new_optional_label(style);
    g_object_set(label, "wrap", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    if (column) {
        gtk_label_set_xalign(GTK_LABEL(label), 1);
        gtk_size_group_add_widget(column, label);
    }
    gtk_container_add(GTK_CONTAINER(box), label);
    return label;
}

static Row *row_new(Rows *rows, const char *key)
{
    Row *row = g_new0(Row, 1);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    GtkWidget *words = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                    GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
    row->key = g_strdup(key);
    row->widget = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    row->rank = add_label(box, "quiet", rows->ranks);
    row->face = widgets_add(box, face_new(&(Face){0}, FACE_SIZE));
    gtk_widget_set_no_show_all(row->face, TRUE);
    gtk_container_add(GTK_CONTAINER(box), words);
    row->title = add_label(words, "duel-name", NULL);
    g_object_set(row->title, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 3,
                 "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    row->detail = add_label(words, "quiet", NULL);
    gtk_label_set_line_wrap(GTK_LABEL(row->detail), TRUE);
    row->note = add_label(box, "quiet", NULL);
    row->figure = add_label(box, "duel-figure", rows->figures);
    row->button = g_object_new(GTK_TYPE_BUTTON, "can-focus", FALSE, "valign", GTK_ALIGN_CENTER,
                               "no-show-all", TRUE, NULL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row->button), "s", key);
    gtk_container_add(GTK_CONTAINER(box), row->button);
    g_object_set_data_full(G_OBJECT(row->widget), ROW_KEY, row, row_free);
    g_hash_table_insert(rows->by_key, row->key, row);
    gtk_container_add(GTK_CONTAINER(rows->list), row->widget);
    gtk_widget_show_all(row->widget);
    return row;
}

static void set_style(GtkWidget *widget, const char *style, gboolean is_set)
{
    GtkStyleContext *context = gtk_widget_get_style_context(widget);
    (is_set ? gtk_style_context_add_class : gtk_style_context_remove_class)(context, style);
}

static void describe(const Row *row, const RowContent *content)
{
    const char *parts[] = {content->rank, content->figure, content->note, content->detail};
    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i]) {
            g_string_append_printf(text, "%s%s", text->len ? "; " : "", parts[i]);
        }
    }
    AtkObject *accessible = gtk_widget_get_accessible(row->widget);
    if (g_strcmp0(atk_object_get_name(accessible), content->title) != 0) {
        announce_set_name(row->widget, content->title);
    }
    if (g_strcmp0(atk_object_get_description(accessible), text->str) != 0) {
        atk_object_set_description(accessible, text->str);
    }
}

void rows_add(Rows *rows, const RowContent *content)
{
    Row *row = g_hash_table_lookup(rows->by_key, content->key);
    if (!row) {
        row = row_new(rows, content->key);
    }
    row->position = rows->added++;
    widgets_set_label(row->rank, content->rank);
    widgets_set_label(row->title, content->title);
    widgets_set_label(row->detail, content->detail);
    widgets_set_label(row->note, content->note);
    widgets_set_label(row->figure, content->figure);
    g_autofree char *peer =
        content->nick ? g_strjoin("/", room_duels_room(rows->room), content->nick, NULL) : NULL;
    const char *account = room_duels_account(rows->room);
    face_set(row->face, &(Face){account, content->is_own ? account : peer, content->title});
    gtk_widget_set_visible(row->face, content->is_person);
    describe(row, content);
    set_style(row->widget, "duel-own", content->is_own);
    set_style(row->button, GTK_STYLE_CLASS_SUGGESTED_ACTION, content->is_suggested);
    gtk_widget_set_visible(row->button, content->button != NULL);
    gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(row->widget), content->button != NULL);
    if (content->button &&
        g_strcmp0(content->button, gtk_button_get_label(GTK_BUTTON(row->button))) != 0) {
        gtk_button_set_label(GTK_BUTTON(row->button), content->button);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(row->button), content->action);
    }
}

void rows_finish(Rows *rows, const char *if_empty)
{
    g_autoptr(GList) widgets = gtk_container_get_children(GTK_CONTAINER(rows->list));
    gboolean is_in_order = TRUE;
    for (GList *each = widgets; each; each = each->next) {
        Row *row = row_of(each->data);
        if (row->position < 0) {
            g_hash_table_remove(rows->by_key, row->key);
            gtk_widget_destroy(g_steal_pointer(&each->data));
        } else {
            is_in_order &= gtk_list_box_row_get_index(each->data) == row->position;
        }
    }
    if (!is_in_order) {
        gtk_list_box_invalidate_sort(GTK_LIST_BOX(rows->list));
    }
    for (GList *each = widgets; each; each = each->next) {
        if (each->data) {
            row_of(each->data)->position = -1;
        }
    }
    widgets_set_label(rows->empty, rows->added == 0 ? if_empty : NULL);
    rows->added = 0;
}

static int compare_rows(GtkListBoxRow *one, GtkListBoxRow *other, void *data)
{
    return row_of(one)->position - row_of(other)->position;
}

static void on_row_activated(GtkListBox *list, GtkListBoxRow *widget)
{
    gtk_button_clicked(GTK_BUTTON(row_of(widget)->button));
}

static void rows_free(void *data)
{
    Rows *rows = data;
    g_object_unref(rows->ranks);
    g_object_unref(rows->figures);
    g_hash_table_unref(rows->by_key);
    g_free(rows);
}

Rows *rows_new(const char *name, RoomDuels *room)
{
    theme_add_css(STYLE);
    Rows *rows = g_new0(Rows, 1);
    rows->room = room;
    rows->ranks = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    rows->figures = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    rows->by_key = g_hash_table_new(g_str_hash, g_str_equal);
    rows->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    announce_set_name(rows->list, name);
    gtk_list_box_set_sort_func(GTK_LIST_BOX(rows->list), compare_rows, NULL, NULL);
    g_signal_connect(rows->list, "row-activated", G_CALLBACK(on_row_activated), NULL);

    /* Not the list's own placeholder, which screen readers cannot reach. */
    rows->empty = widgets_new_optional_label("quiet");
    g_object_set(rows->empty, "xalign", 0.5, "vexpand", TRUE, "justify", GTK_JUSTIFY_CENTER,
                 "margin", 16, NULL);
    GtkWidget *both = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "child",
                                   rows->list, NULL);
    gtk_container_add(GTK_CONTAINER(both), rows->empty);
    rows->frame = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                               "expand", TRUE, "height-request", 80, "child", both, NULL);
    gtk_list_box_set_adjustment(GTK_LIST_BOX(rows->list), gtk_scrolled_window_get_vadjustment(
                                                              GTK_SCROLLED_WINDOW(rows->frame)));
    widgets_styled(rows->frame, "duel-rows");
    g_object_set_data_full(G_OBJECT(rows->frame), ROW_KEY, rows, rows_free);
    return rows;
}

GtkWidget *rows_widget(const Rows *rows)
{
    return rows->frame;
}
