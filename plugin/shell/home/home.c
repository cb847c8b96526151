#include "plugin/shell/home/home.h"

#include <glib/gi18n.h>

#include "plugin/core/core.h"
#include "plugin/core/disk/history.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/home/calendar.h"
#include "plugin/shell/home/home-actions.h"
#include "plugin/shell/home/home-entries.h"
#include "plugin/shell/home/solo-entries.h"
#include "plugin/shell/people/challenge-dialog.h"
#include "plugin/shell/people/face.h"
#include "plugin/shell/window/game-window.h"
#include "plugin/shell/window/layout.h"
#include "plugin/shell/window/widgets.h"

/* Of each list, at first and for each "Show More". */
#define ROWS_AT_FIRST 5
#define MORE_ROWS 50
#define MAX_PROBLEMS 3
#define PICTURE_SIZE 32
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
    GtkWidget *calendar;
    GCancellable *reading;
    GPtrArray *early_problems; /* of the files that are read at once */
    guint timer;
    char *circumstances; /* at the last reading */
    gint64 read_up_to;   /* as history_last_change() */
    char *problems;      /* as last told */
} Home;

static Home home;

static void open_game(const Game *game)
{
    game->open(NULL);
}

static GtkWidget *tile_label_new(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "justify",
                                    GTK_JUSTIFY_CENTER, "max-width-chars", 10, NULL);
    gtk_style_context_add_class(gtk_widget_get_style_context(label), style);
    return label;
}

static GtkWidget *tile_new(const Game *game)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_container_add(GTK_CONTAINER(box), layout_icon_new(game, 48));
    gtk_container_add(GTK_CONTAINER(box), tile_label_new(_(game->title), "tile-title"));
    if (game->tagline)
        gtk_container_add(GTK_CONTAINER(box), tile_label_new(_(game->tagline), "tile-line"));

    GtkWidget *tile = g_object_new(GTK_TYPE_BUTTON, "child", box, NULL);
    gtk_style_context_add_class(gtk_widget_get_style_context(tile), "tile");
    announce_set_name(tile, _(game->title));
    g_signal_connect_swapped(tile, "clicked", G_CALLBACK(open_game), (void *)game);
    return tile;
}

/* Its children stand side by side where there is room. */
static GtkWidget *flow_new(guint most_in_a_line)
{
    return g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                        "max-children-per-line", most_in_a_line, "column-spacing", 12,
                        "row-spacing", 12, NULL);
}

static void flow_add(GtkWidget *flow, GtkWidget *child)
{
    gtk_container_add(GTK_CONTAINER(flow), child);
    gtk_widget_set_can_focus(gtk_widget_get_parent(child), FALSE);
}

static GtkWidget *tiles_new(void)
{
    theme_add_css(".tile-title { font-weight: bold; } .tile-line { opacity: 0.75; }"
                  ".parlour flowboxchild { padding: 0; }");
    GtkWidget *tiles = flow_new(g_strv_length((char **)app_get_games()));
    g_object_set(tiles, "homogeneous", TRUE, "min-children-per-line", 2, NULL);
    for (const Game *const *game = app_get_games(); *game; game++)
        flow_add(tiles, tile_new(*game));
    return tiles;
}

static void read_entries(void);

static GtkWidget *picture_new(const HomeEntry *entry)
{
    Face face = {entry->account, entry->peer, entry->name ? entry->name : entry->peer};
    return entry->peer ? face_new(&face, PICTURE_SIZE) : layout_icon_new(entry->game, PICTURE_SIZE);
}

static GtkWidget *add_entry(GtkWidget *list, HomeEntry *entry)
{
    GtkWidget *trailer = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    if (entry->result)
        widgets_add(trailer, widgets_styled(gtk_label_new(entry->result), "heading"));
    GtkWidget *button = home_action_button_new(entry);
    if (button)
        widgets_add(trailer, button);
    GtkWidget *row = layout_add_row(list, entry->title, entry->detail, trailer);
    layout_set_row_picture(row, picture_new(entry));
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
        [HOME_YOUR_TURN] = N_("Your turn"),
        [HOME_TODAY] = N_("Games of the day"),
        [HOME_UNFINISHED] = N_("Unfinished games"),
        [HOME_HEAD_TO_HEAD] = N_("Head to head"),
        [HOME_FINISHED] = N_("Finished duels"),
        [HOME_PRACTICE] = N_("Against the computer"),
        [HOME_SOLO] = N_("Solo games"),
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

static const char *describe_emptiness(HomeSection which)
{
    if (which != HOME_FINISHED)
        return which == HOME_UNFINISHED ? _("No unfinished games.") : NULL;
    return _("To play a person, choose “Challenge…” in your chat client’s Games menu. Your duels "
             "will be listed here.");
}

static void show_note(HomeSection which, gboolean is_empty)
{
    Section *section = &home.sections[which];
    const char *note = is_empty && !section->note ? describe_emptiness(which) : NULL;
    if (note) {
        section->note = widgets_new_centred_label(note, "detail");
        gtk_container_add(GTK_CONTAINER(section->place), section->note);
    }
    /* Those games are unfinished too. */
    gboolean is_untrue =
        which == HOME_UNFINISHED && gtk_widget_get_visible(home.sections[HOME_YOUR_TURN].place);
    if (section->note)
        gtk_widget_set_visible(section->note, is_empty && !is_untrue);
    if (section->list)
        gtk_widget_set_visible(gtk_widget_get_parent(section->list), !is_empty);
    gtk_widget_set_visible(section->place, !is_empty || (section->note && !is_untrue));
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

static gboolean is_from_records(HomeSection section)
{
    return section == HOME_HEAD_TO_HEAD || section == HOME_FINISHED || section == HOME_PRACTICE;
}

static void show_records(const GPtrArray *entries, const GPtrArray *problems)
{
    g_clear_object(&home.reading);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_ptr_array_extend(all, (GPtrArray *)problems, NULL, NULL);
    g_ptr_array_extend(all, home.early_problems, NULL, NULL);
    show_problems(all);
    g_ptr_array_set_size(home.early_problems, 0);
    for (HomeSection section = 0; section < HOME_SECTIONS; section++) {
        if (is_from_records(section))
            show_section(section, entries);
    }
}

static guint count_daily_games(void)
{
    guint count = 0;
    for (const Game *const *game = app_get_games(); *game; game++)
        count += (*game)->open_daily != NULL;
    return count;
}

/* All that stands above the records is read at once, so that nothing moves under the pointer. */
static void read_entries(void)
{
    g_autoptr(GPtrArray) entries = home_entries_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) results = solo_results_read(&error);
    g_autoptr(GHashTable) by_day = solo_results_by_day(results);
    g_autofree char *today = daily_today();
    if (error)
        g_ptr_array_add(home.early_problems, g_strdup(error->message));
    solo_entries_add(entries, results, today, home.wanted[HOME_SOLO] + 1);
    home_entries_add_unfinished(entries, home.early_problems);
    calendar_show(home.calendar, by_day, solo_day_number(today), count_daily_games());
    for (HomeSection section = 0; section < HOME_SECTIONS; section++) {
        if (!is_from_records(section))
            show_section(section, entries);
    }

    g_cancellable_cancel(home.reading);
    g_clear_object(&home.reading);
    home.reading = g_cancellable_new();
    home_entries_read_records(home.wanted, home.reading, show_records);
}

/* What changes the lists, besides the files: the date, and how many accounts are online. */
static char *describe_circumstances(void)
{
    g_autofree char *today = daily_today();
    g_autoptr(GPtrArray) accounts = app_get_core() ? core_list_online(app_get_core()) : NULL;
    return g_strdup_printf("%s %u", today, accounts ? accounts->len : 0);
}

/* Games go on in other windows and processes, in folders that may not exist yet. So it looks at
 * the folders' times, and reads only when one has changed. */
static gboolean refresh(void *data)
{
    gint64 change = history_last_change();
    g_autofree char *circumstances = describe_circumstances();
    gboolean is_same =
        change == home.read_up_to && g_strcmp0(circumstances, home.circumstances) == 0;
    /* A reading that is under way may have damage to tell of, which no later one would find. */
    if (is_same || home.reading)
        return G_SOURCE_CONTINUE;
    home.read_up_to = ABS(g_get_real_time() - change) > TIME_STEP ? change : NEVER_READ;
    g_free(home.circumstances);
    home.circumstances = g_steal_pointer(&circumstances);
    read_entries();
    return G_SOURCE_CONTINUE;
}

static void destroyed(GtkWidget *window)
{
    g_source_remove(home.timer);
    g_cancellable_cancel(home.reading);
    g_clear_object(&home.reading);
    g_ptr_array_unref(home.early_problems);
    g_free(home.circumstances);
    g_free(home.problems);
    home = (Home){0};
}

static GtkWidget *place_new(HomeSection section)
{
    home.wanted[section] = ROWS_AT_FIRST;
    return home.sections[section].place = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
}

static GtkWidget *today_new(void)
{
    GtkWidget *flow = flow_new(2);
    flow_add(flow, place_new(HOME_TODAY));
    flow_add(flow, home.calendar = calendar_new());
    return flow;
}

static void add_challenge_button(void)
{
    GtkWidget *button =
        widgets_new_button(_("_Challenge…"), G_CALLBACK(challenge_dialog_present), NULL);
    gtk_header_bar_pack_start(game_window_get_header_bar(home.window), button);
    gtk_widget_show(button);
}

/* On the first button that the day asks for. */
static void give_focus(void)
{
    const Section *turn = &home.sections[HOME_YOUR_TURN];
    const Section *first = turn->list ? turn : &home.sections[HOME_TODAY];
    GtkWidget *row = first->list ? row_at(first, 0) : NULL;
    if (row && !gtk_widget_child_focus(gtk_bin_get_child(GTK_BIN(row)), GTK_DIR_TAB_FORWARD))
        gtk_widget_grab_focus(row);
}

static void build(void)
{
    home.window = game_window_new(NULL);
    home.read_up_to = NEVER_READ;
    home.early_problems = g_ptr_array_new_with_free_func(g_free);
    g_action_map_remove_action(game_window_get_actions(home.window), "home");
    game_window_remember_size(home.window, "home", 720, 600);
    if (app_get_core())
        add_challenge_button();
    GtkWidget *page = layout_page_new();
    widgets_add(page, place_new(HOME_YOUR_TURN));
    widgets_add(page, today_new());
    widgets_add(page, tiles_new());
    for (HomeSection section = HOME_UNFINISHED; section < HOME_SECTIONS; section++)
        widgets_add(page, place_new(section));
    game_window_set_content(home.window, layout_scroller_new(page));
    refresh(NULL);
    give_focus();
    home.timer = g_timeout_add_seconds(1, refresh, NULL);
    g_signal_connect(home.window, "destroy", G_CALLBACK(destroyed), NULL);
}

void home_present(void)
{
    if (!home.window)
        build();
    gtk_window_present(GTK_WINDOW(home.window));
}
