#include "plugin/shell/app/home.h"

#include <glib/gi18n.h>

#include "plugin/shell/app/app.h"
#include "plugin/shell/app/home-entries.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/game-window.h"
#include "plugin/shell/window/layout.h"

/* Of each list, at first and for each "Show More". */
#define ROWS_AT_FIRST 5
#define MORE_ROWS 50
#define MAX_PROBLEMS 3

typedef struct {
    GameWindow *window;
    GtkWidget *lists;
    GPtrArray *entries;
    GtkWidget *list_boxes[HOME_SECTIONS];
    guint shown[HOME_SECTIONS];
    char *problems; /* as last told */
} Home;

static Home home;

static void open_game(const Game *game)
{
    game->open(NULL);
}

static GtkWidget *tile_new(const Game *game)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_container_add(GTK_CONTAINER(box), layout_icon_new(game, 64));
    GtkWidget *title = layout_centred_label_new(_(game->title), "heading");
    gtk_label_set_line_wrap_mode(GTK_LABEL(title), PANGO_WRAP_WORD);
    gtk_container_add(GTK_CONTAINER(box), title);
    if (game->tagline)
        gtk_container_add(GTK_CONTAINER(box), layout_centred_label_new(_(game->tagline), "detail"));

    GtkWidget *tile = g_object_new(GTK_TYPE_BUTTON, "child", box, NULL);
    gtk_style_context_add_class(gtk_widget_get_style_context(tile), "tile");
    announce_set_name(tile, _(game->title));
    g_signal_connect_swapped(tile, "clicked", G_CALLBACK(open_game), (void *)game);
    return tile;
}

static GtkWidget *tiles_new(void)
{
    GtkWidget *tiles = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 12, NULL);
    for (const Game *const *game = app_get_games(); *game; game++)
        gtk_container_add(GTK_CONTAINER(tiles), tile_new(*game));
    return tiles;
}

static void open_entry(const HomeEntry *entry)
{
    g_autofree char *path = g_strdup(entry->path);
    entry->game->open(path);
}

static GtkWidget *add_entry(GtkWidget *list, HomeEntry *entry)
{
    GtkWidget *trailer = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    if (entry->result) {
        GtkWidget *result = layout_label_new(entry->result, "heading");
        gtk_label_set_line_wrap(GTK_LABEL(result), FALSE);
        gtk_container_add(GTK_CONTAINER(trailer), result);
    }
    GtkWidget *row = layout_add_row(list, entry->title, entry->detail, trailer);
    if (entry->action) {
        GtkWidget *button = gtk_button_new_with_label(entry->action);
        atk_object_set_description(gtk_widget_get_accessible(button), entry->title);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(open_entry), entry);
        gtk_container_add(GTK_CONTAINER(trailer), button);
    }
    gtk_widget_show_all(row);
    return row;
}

static void show_more(GtkWidget *button, void *section);

/* Returns the first row that it added. */
static GtkWidget *fill_section(HomeSection section, guint count)
{
    static const char *const headings[HOME_SECTIONS] = {
        [HOME_UNFINISHED] = N_("Unfinished games"),
        [HOME_HEAD_TO_HEAD] = N_("Head to head"),
        [HOME_FINISHED] = N_("Finished duels"),
    };
    GtkWidget **list = &home.list_boxes[section];
    GtkWidget *first = NULL;
    guint limit = home.shown[section] + count;
    guint total = 0;
    for (guint i = 0; i < home.entries->len; i++) {
        HomeEntry *entry = home.entries->pdata[i];
        if (entry->section != section || ++total <= home.shown[section] || total > limit)
            continue;
        if (!*list)
            *list = layout_add_list(home.lists, _(headings[section]));
        GtkWidget *row = add_entry(*list, entry);
        first = first ? first : row;
    }
    home.shown[section] = MIN(total, limit);

    if (total > limit) {
        GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _("Show More"), "relief",
                                         GTK_RELIEF_NONE, "visible", TRUE, NULL);
        g_signal_connect(button, "clicked", G_CALLBACK(show_more), GUINT_TO_POINTER(section));
        gtk_container_add(GTK_CONTAINER(gtk_widget_get_parent(*list)), button);
    }
    return first;
}

static void show_more(GtkWidget *button, void *section)
{
    gtk_widget_grab_focus(fill_section(GPOINTER_TO_UINT(section), MORE_ROWS));
    gtk_widget_destroy(button);
}

static void show_entries(void)
{
    g_autoptr(GList) children = gtk_container_get_children(GTK_CONTAINER(home.lists));
    for (GList *child = children; child; child = child->next)
        gtk_widget_destroy(child->data);
    for (HomeSection section = 0; section < HOME_SECTIONS; section++) {
        guint count = MAX(home.shown[section], ROWS_AT_FIRST);
        home.list_boxes[section] = NULL;
        home.shown[section] = 0;
        fill_section(section, count);
    }
    const char *advice = _("To play a person, right-click a contact in your chat client and choose "
                           "“Challenge to MineField”. Your duels will be listed here.");
    if (!home.list_boxes[HOME_FINISHED])
        gtk_container_add(GTK_CONTAINER(home.lists), layout_centred_label_new(advice, "detail"));
    gtk_widget_show_all(home.lists);
}

static void show_problems(GPtrArray *problems)
{
    g_ptr_array_set_size(problems, (int)MIN(problems->len, MAX_PROBLEMS));
    g_ptr_array_add(problems, NULL);
    g_autofree char *text = g_strjoinv("\n", (char **)problems->pdata);
    if (!*text || g_strcmp0(text, home.problems) == 0)
        return;
    game_window_show_problem(home.window, text);
    g_free(home.problems);
    home.problems = g_steal_pointer(&text);
}

static void refresh(void)
{
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) entries = home_entries_read(problems);
    show_problems(problems);
    /* Rows that are made anew lose the focus, and a click that has begun. */
    if (home.entries && home_entries_equal(entries, home.entries))
        return;
    g_clear_pointer(&home.entries, g_ptr_array_unref);
    home.entries = g_steal_pointer(&entries);
    show_entries();
}

/* Games go on in other windows and processes, so it looks again whenever the player comes back. */
static void activity_changed(GtkWindow *window)
{
    if (gtk_window_is_active(window))
        refresh();
}

static void destroyed(GtkWidget *window)
{
    g_signal_handlers_disconnect_by_func(window, activity_changed, NULL);
    g_ptr_array_unref(home.entries);
    g_free(home.problems);
    home = (Home){0};
}

static void build(void)
{
    home.window = game_window_new(NULL);
    g_action_map_remove_action(game_window_get_actions(home.window), "home");
    game_window_remember_size(home.window, "home", 580, 560);
    home.lists = gtk_box_new(GTK_ORIENTATION_VERTICAL, 18);
    GtkWidget *page = layout_page_new();
    gtk_container_add(GTK_CONTAINER(page), tiles_new());
    gtk_container_add(GTK_CONTAINER(page), home.lists);
    game_window_set_content(home.window, layout_scroller_new(page));
    g_signal_connect(home.window, "notify::is-active", G_CALLBACK(activity_changed), NULL);
    g_signal_connect(home.window, "destroy", G_CALLBACK(destroyed), NULL);
}

void home_present(void)
{
    if (!home.window)
        build();
    refresh();
    gtk_window_present(GTK_WINDOW(home.window));
}
