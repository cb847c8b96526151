#include "plugin/shell/app/home.h"

#include <glib/gi18n.h>

#include "plugin/core/disk/history.h"
#include "plugin/games/list.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/app/home-entries.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/game-window.h"
#include "plugin/shell/window/layout.h"
#include "plugin/shell/window/widgets.h"

/* Of each list, at first and for each "Show More". */
#define ROWS_AT_FIRST 5
#define MORE_ROWS 50
#define MAX_PROBLEMS 3
#define ENTRY_KEY "parlour-entry"
/* A folder's time moves in steps, so a second change this soon after one may not show in it. */
#define TIME_STEP (50 * G_TIME_SPAN_MILLISECOND)
#define NEVER_READ (-1)

typedef struct {
    GtkWidget *place;
    GtkWidget *list; /* NULL until it has had a row */
    GtkWidget *note; /* in its stead while it has none */
    GtkWidget *more;
    gboolean wants_focus; /* on the first row that is added */
} Section;

typedef struct {
    GameWindow *window;
    Section sections[HOME_SECTIONS];
    guint wanted[HOME_SECTIONS];
    GCancellable *reading;
    gint64 read_up_to; /* as history_last_change() */
    char *problems;    /* as last told */
} Home;

static Home home;

static void open_game(const Game *game)
{
    game->open(NULL);
}

/* Each further font costs the start a millisecond or two, and so does a width in characters. */
static GtkWidget *tile_label_new(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "justify",
                                    GTK_JUSTIFY_CENTER, NULL);
    gtk_style_context_add_class(gtk_widget_get_style_context(label), style);
    return label;
}

static GtkWidget *tile_new(const Game *game)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_container_add(GTK_CONTAINER(box), layout_icon_new(game, 64));
    gtk_container_add(GTK_CONTAINER(box), tile_label_new(_(game->title), "tile-title"));
    if (game->tagline)
        gtk_container_add(GTK_CONTAINER(box), tile_label_new(_(game->tagline), "tile-line"));

    GtkWidget *tile = g_object_new(GTK_TYPE_BUTTON, "child", box, NULL);
    gtk_style_context_add_class(gtk_widget_get_style_context(tile), "tile");
    announce_set_name(tile, _(game->title));
    g_signal_connect_swapped(tile, "clicked", G_CALLBACK(open_game), (void *)game);
    return tile;
}

static GtkWidget *tiles_new(void)
{
    theme_add_css(".tile-title { font-weight: bold; } .tile-line { opacity: 0.75; }");
    GtkWidget *tiles = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 12, NULL);
    for (const Game *const *game = app_get_games(); *game; game++)
        gtk_container_add(GTK_CONTAINER(tiles), tile_new(*game));
    return tiles;
}

static void read_entries(void);

static void cancel_challenge(const char *path, GtkWidget *button)
{
    g_autoptr(GError) error = NULL;
    if (!history_cancel_challenge(path, &error))
        dialog_tell(
            GTK_WINDOW(gtk_widget_get_toplevel(button)), _("The challenge is not cancelled"),
            g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN)
                ? _("It is open in your chat client. Cancel it in its window there, or try again in a moment.")
                : error->message);
    read_entries();
}

static void open_entry(const HomeEntry *entry, GtkWidget *button)
{
    g_autofree char *path = g_strdup(entry->path);
    if (entry->game)
        entry->game->open(path);
    else
        cancel_challenge(path, button);
}

static GtkWidget *add_entry(GtkWidget *list, HomeEntry *entry)
{
    GtkWidget *trailer = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    if (entry->result) {
        GtkWidget *result = widgets_new_label(entry->result, "heading");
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
    g_object_set_data_full(G_OBJECT(row), ENTRY_KEY, home_entry_ref(entry), home_entry_unref);
    gtk_widget_show_all(row);
    return row;
}

static void show_more(GtkWidget *button, void *section)
{
    home.wanted[GPOINTER_TO_UINT(section)] += MORE_ROWS;
    home.sections[GPOINTER_TO_UINT(section)].wants_focus = TRUE;
    read_entries();
}

static void build_section(HomeSection which)
{
    static const char *const headings[HOME_SECTIONS] = {
        [HOME_UNFINISHED] = N_("Unfinished games"),
        [HOME_HEAD_TO_HEAD] = N_("Head to head"),
        [HOME_FINISHED] = N_("Finished duels"),
        [HOME_PRACTICE] = N_("Against the computer"),
    };
    Section *section = &home.sections[which];
    section->list = layout_add_list(section->place, _(headings[which]));
    gtk_widget_show_all(gtk_widget_get_parent(section->list));
}

static void offer_more(HomeSection which, gboolean has_more)
{
    Section *section = &home.sections[which];
    if (!has_more) {
        g_clear_pointer(&section->more, gtk_widget_destroy);
    } else if (!section->more) {
        section->more = g_object_new(GTK_TYPE_BUTTON, "label", _("Show More"), "relief",
                                     GTK_RELIEF_NONE, "visible", TRUE, NULL);
        g_signal_connect(section->more, "clicked", G_CALLBACK(show_more), GUINT_TO_POINTER(which));
        gtk_container_add(GTK_CONTAINER(gtk_widget_get_parent(section->list)), section->more);
    }
}

static GtkWidget *row_at(const Section *section, guint index)
{
    return GTK_WIDGET(gtk_list_box_get_row_at_index(GTK_LIST_BOX(section->list), (int)index));
}

static void drop_rows_from(const Section *section, guint index)
{
    for (GtkWidget *row; section->list && (row = row_at(section, index));)
        gtk_widget_destroy(row);
}

/* A row that is made anew loses the focus, and a click that has begun, so a true one is kept. */
static void show_row(Section *section, guint index, HomeEntry *entry)
{
    GtkWidget *row = row_at(section, index);
    if (row && home_entry_equal(entry, g_object_get_data(G_OBJECT(row), ENTRY_KEY)))
        return;
    drop_rows_from(section, index);
    row = add_entry(section->list, entry);
    if (section->wants_focus)
        gtk_widget_grab_focus(row);
    section->wants_focus = FALSE;
}

/* NULL for a section that hides while it is empty. */
static char *describe_emptiness(HomeSection which)
{
    static const ListedGame games[] = {FOR_EACH_GAME(LISTED_GAME)};
    if (which != HOME_FINISHED)
        return which == HOME_UNFINISHED ? g_strdup(_("No unfinished games.")) : NULL;
    /* Translators: %s is the first entry of a contact's menu. */
    return g_strdup_printf(_("To play a person, right-click a contact in your chat client and "
                             "choose “%s”. Your duels will be listed here."),
                           _(games[0].challenge.label));
}

static void show_note(HomeSection which, gboolean is_empty)
{
    Section *section = &home.sections[which];
    g_autofree char *note = is_empty && !section->note ? describe_emptiness(which) : NULL;
    if (note) {
        section->note = widgets_new_centred_label(note, "detail");
        gtk_container_add(GTK_CONTAINER(section->place), section->note);
    }
    if (section->note)
        gtk_widget_set_visible(section->note, is_empty);
    if (section->list)
        gtk_widget_set_visible(gtk_widget_get_parent(section->list), !is_empty);
    gtk_widget_set_visible(section->place, !is_empty || section->note);
}

static void show_section(HomeSection which, const GPtrArray *entries)
{
    Section *section = &home.sections[which];
    guint count = 0;
    for (guint i = 0; i < entries->len; i++) {
        HomeEntry *entry = entries->pdata[i];
        if (entry->section != which || ++count > home.wanted[which])
            continue;
        if (!section->list)
            build_section(which);
        show_row(section, count - 1, entry);
    }
    drop_rows_from(section, MIN(count, home.wanted[which]));
    show_note(which, count == 0);
    offer_more(which, count > home.wanted[which]);
}

static void show_problems(const GPtrArray *problems)
{
    const char *first[MAX_PROBLEMS + 1] = {0};
    for (guint i = 0; i < MIN(problems->len, MAX_PROBLEMS); i++)
        first[i] = problems->pdata[i];
    g_autofree char *text = g_strjoinv("\n", (char **)first);
    if (!*text || g_strcmp0(text, home.problems) == 0)
        return;
    game_window_show_problem(home.window, text);
    g_free(home.problems);
    home.problems = g_steal_pointer(&text);
}

static void show_entries(const GPtrArray *entries, const GPtrArray *problems)
{
    g_clear_object(&home.reading);
    show_problems(problems);
    for (HomeSection section = 0; section < HOME_SECTIONS; section++)
        show_section(section, entries);
}

static void read_entries(void)
{
    g_cancellable_cancel(home.reading);
    g_clear_object(&home.reading);
    home.reading = g_cancellable_new();
    home_entries_read(home.wanted, home.reading, show_entries);
}

static void refresh(void)
{
    gint64 change = history_last_change();
    /* A reading that is under way may have damage to tell of, which no later one would find. */
    if (change == home.read_up_to || home.reading)
        return;
    home.read_up_to = ABS(g_get_real_time() - change) > TIME_STEP ? change : NEVER_READ;
    read_entries();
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
    g_cancellable_cancel(home.reading);
    g_clear_object(&home.reading);
    g_free(home.problems);
    home = (Home){0};
}

static void build(void)
{
    home.window = game_window_new(NULL);
    home.read_up_to = NEVER_READ;
    g_action_map_remove_action(game_window_get_actions(home.window), "home");
    game_window_remember_size(home.window, "home", 580, 560);
    GtkWidget *page = layout_page_new();
    gtk_container_add(GTK_CONTAINER(page), tiles_new());
    game_window_set_content(home.window, layout_scroller_new(page));
    for (HomeSection section = 0; section < HOME_SECTIONS; section++) {
        home.wanted[section] = ROWS_AT_FIRST;
        home.sections[section].place = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
        gtk_container_add(GTK_CONTAINER(page), home.sections[section].place);
    }
    g_signal_connect(home.window, "notify::is-active", G_CALLBACK(activity_changed), NULL);
    g_signal_connect(home.window, "destroy", G_CALLBACK(destroyed), NULL);
}

void home_present(void)
{
    if (!home.window)
        build();
    gtk_window_present(GTK_WINDOW(home.window));
    refresh();
}
