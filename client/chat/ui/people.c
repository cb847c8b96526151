#include "client/chat/ui/people.h"

#include <glib/gi18n.h>

#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

#define TINTS 6
#define ROW_KEY "parlour-row"

typedef struct {
    char *address;
    char *sort_key;
    const char *section;
    int rank;
    GtkWidget *widget;
    GtkWidget *avatar;
    GtkWidget *name;
    GtkWidget *detail;
    GtkWidget *unread;
} Row;

struct _People {
    GtkListBox parent;
    const PeopleHandlers *handlers;
    void *data;
    GHashTable *rows; /* by address */
    GtkWidget *menu;
};

G_DEFINE_FINAL_TYPE(People, people, GTK_TYPE_LIST_BOX)

static void row_free(Row *row)
{
    g_free(row->address);
    g_free(row->sort_key);
    g_free(row);
}

static Row *row_of(GtkListBoxRow *widget)
{
    return g_object_get_data(G_OBJECT(widget), ROW_KEY);
}

static int compare(GtkListBoxRow *first, GtkListBoxRow *second, void *unused)
{
    const Row *a = row_of(first);
    const Row *b = row_of(second);
    return a->rank != b->rank ? a->rank - b->rank : g_strcmp0(a->sort_key, b->sort_key);
}

static void update_heading(GtkListBoxRow *widget, GtkListBoxRow *before, void *unused)
{
    const char *section = row_of(widget)->section;
    gboolean first = section && (!before || g_strcmp0(row_of(before)->section, section) != 0);
    gtk_list_box_row_set_header(widget, first ? widgets_styled(widgets_new_line(section), "section")
                                              : NULL);
}

/* The menu belongs to the list, because a row can go while its menu is open. */
static GtkMenu *replace_menu(People *people, GtkListBoxRow *widget)
{
    g_autoptr(GMenuModel) model = people->handlers->new_menu(row_of(widget)->address, people->data);
    g_clear_pointer(&people->menu, gtk_widget_destroy);
    people->menu = gtk_menu_new_from_model(model);
    screen_wrap_labels(people->menu);
    gtk_menu_attach_to_widget(GTK_MENU(people->menu), GTK_WIDGET(people), NULL);
    return GTK_MENU(people->menu);
}

static gboolean on_menu_key(GtkListBoxRow *widget, People *people)
{
    GtkMenu *menu = replace_menu(people, widget);
    gtk_menu_popup_at_widget(menu, GTK_WIDGET(widget), GDK_GRAVITY_CENTER, GDK_GRAVITY_NORTH_WEST,
                             NULL);
    gtk_menu_shell_select_first(GTK_MENU_SHELL(menu), TRUE);
    return TRUE;
}

static gboolean on_button_press(People *people, GdkEventButton *event)
{
    GtkListBoxRow *widget = gtk_list_box_get_row_at_y(GTK_LIST_BOX(people), (int)event->y);
    if (!widget || !gdk_event_triggers_context_menu((GdkEvent *)event))
        return GDK_EVENT_PROPAGATE;
    gtk_menu_popup_at_pointer(replace_menu(people, widget), (GdkEvent *)event);
    return GDK_EVENT_STOP;
}

static void on_selected(People *people, GtkListBoxRow *widget)
{
    if (widget && people->handlers->selected && !gtk_widget_in_destruction(GTK_WIDGET(people)))
        people->handlers->selected(row_of(widget)->address, people->data);
}

static void on_activated(People *people, GtkListBoxRow *widget)
{
    people->handlers->activated(row_of(widget)->address, people->data);
}

static Row *row_new(People *people, const char *address)
{
    g_autofree char *tint = g_strdup_printf("tint%u", g_str_hash(address) % TINTS);
    Row *row = g_new0(Row, 1);
    row->address = g_strdup(address);
    row->avatar = widgets_styled(widgets_styled(gtk_label_new(NULL), "avatar"), tint);
    row->name = widgets_new_line(NULL);
    row->detail = widgets_styled(widgets_new_line(NULL), "detail");
    row->unread = widgets_styled(gtk_label_new(NULL), "unread");
    gtk_widget_set_valign(row->avatar, GTK_ALIGN_CENTER);
    g_object_set(row->unread, "valign", GTK_ALIGN_CENTER, "no-show-all", TRUE, NULL);

    GtkWidget *words = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                    GTK_ALIGN_CENTER, NULL);
    gtk_container_add(GTK_CONTAINER(words), row->name);
    gtk_container_add(GTK_CONTAINER(words), row->detail);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, WIDGETS_GAP + 2);
    gtk_box_pack_start(GTK_BOX(box), row->avatar, FALSE, FALSE, 0);
    gtk_box_pack_start(GTK_BOX(box), words, TRUE, TRUE, 0);
    gtk_box_pack_start(GTK_BOX(box), row->unread, FALSE, FALSE, 0);
    row->widget = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    g_object_set_data_full(G_OBJECT(row->widget), ROW_KEY, row, (GDestroyNotify)row_free);
    g_signal_connect(row->widget, "popup-menu", G_CALLBACK(on_menu_key), people);
    gtk_widget_show_all(row->widget);
    g_hash_table_insert(people->rows, row->address, row);
    return row;
}

static void show_unread(Row *row, const Person *person)
{
    g_autofree char *count = g_strdup_printf("%u", person->unread);
    gtk_label_set_text(GTK_LABEL(row->unread), count);
    gtk_widget_set_visible(row->unread, person->unread > 0);
    g_autofree char *spoken = g_strdup_printf(
        /* Translators: for screen readers; %s is a state such as "Online". */
        ngettext("%s, %u unread message", "%s, %u unread messages", person->unread), person->detail,
        person->unread);
    atk_object_set_description(gtk_widget_get_accessible(row->widget),
                               person->unread > 0 ? spoken : person->detail);
}

void people_set(People *people, const Person *person)
{
    Row *row = g_hash_table_lookup(people->rows, person->address);
    if (!row)
        row = row_new(people, person->address);
    g_free(row->sort_key);
    row->sort_key = g_utf8_collate_key(person->name, -1);
    row->section = person->section;
    row->rank = person->rank;

    g_autofree char *initial =
        g_utf8_strup(person->name, *person->name ? g_utf8_skip[(guchar)*person->name] : 0);
    gtk_label_set_text(GTK_LABEL(row->avatar), initial);
    gtk_label_set_text(GTK_LABEL(row->name), person->name);
    gtk_label_set_text(GTK_LABEL(row->detail), person->detail);
    widgets_named(row->widget, person->name);
    show_unread(row, person);
    if (person->absent)
        widgets_styled(row->widget, "absent");
    else
        gtk_style_context_remove_class(gtk_widget_get_style_context(row->widget), "absent");

    if (gtk_widget_get_parent(row->widget))
        gtk_list_box_row_changed(GTK_LIST_BOX_ROW(row->widget));
    else
        gtk_container_add(GTK_CONTAINER(people), row->widget);
}

void people_remove(People *people, const char *address)
{
    Row *row = g_hash_table_lookup(people->rows, address);
    if (!row)
        return;
    g_hash_table_remove(people->rows, address);
    gtk_widget_destroy(row->widget);
}

void people_select(People *people, const char *address)
{
    Row *row = g_hash_table_lookup(people->rows, address);
    gtk_list_box_select_row(GTK_LIST_BOX(people), row ? GTK_LIST_BOX_ROW(row->widget) : NULL);
}

static void people_destroy(GtkWidget *widget)
{
    People *people = PARLOUR_PEOPLE(widget);
    g_clear_pointer(&people->menu, gtk_widget_destroy);
    g_clear_pointer(&people->rows, g_hash_table_unref);
    GTK_WIDGET_CLASS(people_parent_class)->destroy(widget);
}

static void people_class_init(PeopleClass *class)
{
    GTK_WIDGET_CLASS(class)->destroy = people_destroy;
}

static void people_init(People *people)
{
    people->rows = g_hash_table_new(g_str_hash, g_str_equal);
    gtk_list_box_set_sort_func(GTK_LIST_BOX(people), compare, NULL, NULL);
    gtk_list_box_set_header_func(GTK_LIST_BOX(people), update_heading, NULL, NULL);
    g_object_connect(people, "signal::button-press-event", on_button_press, NULL,
                     "signal::row-selected", on_selected, NULL, "signal::row-activated",
                     on_activated, NULL, NULL);
}

People *people_new(const char *name, const PeopleHandlers *handlers, void *data)
{
    People *people = g_object_new(PEOPLE_TYPE, NULL);
    people->handlers = handlers;
    people->data = data;
    widgets_named(widgets_styled(GTK_WIDGET(people), "people"), name);
    return people;
}
