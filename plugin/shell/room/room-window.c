#include "plugin/shell/room/room-window.h"

#include <glib/gi18n.h>

#include "base/settings.h"
#include "plugin/core/last-terms.h"
#include "plugin/core/practice/practice-store.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/notify.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/duel/chat-panel.h"
#include "plugin/shell/duel/watch-window.h"
#include "plugin/shell/room/banner.h"
#include "plugin/shell/room/crosstable.h"
#include "plugin/shell/room/lists.h"
#include "plugin/shell/table/games.h"
#include "plugin/shell/table/replay/replay.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/terms-chooser.h"
#include "plugin/shell/window/widgets.h"
#include "plugin/shell/window/window-menu.h"
#include "protocol/game/attributes.h"

#define NARROW_ROW_HEIGHT 64
#define SPACING 12

/* All three columns are as wide as the widest. */
static const char STYLE[] =
    "stackswitcher.duel-tabs > button.text-button { min-width: 0; padding: 4px; }";

typedef struct {
    GameWindow *window;
    Lobby *lobby;
    RoomDuels *room_duels;
    TournamentBanner *banner;
    Rows *waiting;
    Rows *people;
    Rows *playing;
    Rows *results;
    Rows *tonight;
    Rows *tournament;
    GtkWidget *crosstable;
    GtkWidget *terms;
    GtkWidget *tables;
    FactRef shown_call;
    gint64 newest_seek;
    guint refresh_source;
} RoomWindow;

static GList *windows;

static gboolean shows_tournament(const RoomWindow *self)
{
    return gtk_stack_get_visible_child(GTK_STACK(self->tables)) != rows_widget(self->tonight);
}

/* A tournament's table comes to the front once; after that the choice is the player's. */
static void refresh_tables(RoomWindow *self)
{
    Evening *evening = lobby_evening(self->lobby);
    const Tournament *tournament = evening_tournament(evening);
    list_tonight(self->tonight, evening);
    list_tournament(self->tournament, evening);
    crosstable_refresh(self->crosstable, evening);
    FactRef call = tournament ? tournament->call : (FactRef){0};
    if (!SAME_BYTES(&call, &self->shown_call)) {
        gtk_stack_set_visible_child(GTK_STACK(self->tables),
                                    rows_widget(tournament ? self->tournament : self->tonight));
    }
    self->shown_call = call;
    gboolean has_table = shows_tournament(self) ? tournament && tournament->pairing_count > 0
                                                : evening_overview(evening)->table->len > 0;
    game_window_enable_action(self->window, "post", has_table && lobby_may_speak(self->lobby));
}

/* The list takes the place of the invitation, so it is what tells a player who looks elsewhere. */
static void tell_of_new_seek(RoomWindow *self)
{
    const GPtrArray *seeks = lobby_seeks(self->lobby);
    const Seek *seek = seeks->len ? seeks->pdata[seeks->len - 1] : NULL;
    if (!seek || seek->seen_at <= self->newest_seek) {
        return;
    }
    self->newest_seek = seek->seen_at;
    if (evening_is_busy(lobby_evening(self->lobby))) {
        return;
    }
    g_autofree char *name = player_name_clean(seek->nick);
    g_autofree char *heading = g_strdup_printf(_("%s is waiting for a game"), name);
    g_autofree char *terms = game_terms_describe_with_game(&seek->terms);
    announce(GTK_WIDGET(self->window), heading);
    notify_player(GTK_WINDOW(self->window), heading, terms);
}

static gboolean refresh(void *data)
{
    RoomWindow *self = data;
    Lobby *lobby = self->lobby;
    self->refresh_source = 0;
    banner_refresh(self->banner);
    list_waiting(self->waiting, lobby);
    list_people(self->people, lobby);
    list_playing(self->playing, lobby, self->room_duels);
    list_results(self->results, lobby_evening(lobby));
    refresh_tables(self);
    tell_of_new_seek(self);

    GameTerms terms = last_terms_get();
    g_autofree char *described = game_terms_describe_with_game(&terms);
    widgets_set_label(self->terms, described);
    Match *own = lobby_own_seek(lobby);
    game_window_enable_action(self->window, "seek",
                              lobby_may_speak(lobby) && !lobby_is_joining(lobby) &&
                                  !(own && game_terms_equal(&match_view(own)->terms, &terms)));
    game_window_set_status(self->window, lobby_trouble(lobby));
    return G_SOURCE_REMOVE;
}

/* After any board has been drawn, and once for a burst of changes. */
static void refresh_soon(RoomWindow *self)
{
    if (!self->refresh_source) {
        self->refresh_source = g_idle_add(refresh, self);
    }
}

static void on_seek(GSimpleAction *action, GVariant *parameter, void *data)
{
    GameTerms terms = last_terms_get();
    lobby_seek(((RoomWindow *)data)->lobby, &terms, settings_get_watchable());
}

static void on_unseek(GSimpleAction *action, GVariant *parameter, void *data)
{
    Match *own = lobby_own_seek(((RoomWindow *)data)->lobby);
    if (own) {
        match_cancel(own);
    }
}

static void on_accept(GSimpleAction *action, GVariant *nick, void *data)
{
    lobby_accept(((RoomWindow *)data)->lobby, g_variant_get_string(nick, NULL),
                 settings_get_watchable());
}

static void on_challenge(GSimpleAction *action, GVariant *nick, void *data)
{
    GameTerms terms = last_terms_get();
    lobby_challenge(((RoomWindow *)data)->lobby, g_variant_get_string(nick, NULL), &terms,
                    settings_get_watchable());
}

static void on_watch(GSimpleAction *action, GVariant *key, void *data)
{
    const RoomWindow *self = data;
    const GPtrArray *listings = room_duels_listings(self->room_duels);
    for (guint i = 0; i < listings->len; i++) {
        g_autofree char *each = listing_key(listings->pdata[i]);
        if (g_str_equal(each, g_variant_get_string(key, NULL))) {
            watch_window_open(self->room_duels, listings->pdata[i]);
        }
    }
}

static void on_replay(GSimpleAction *action, GVariant *key, void *data)
{
    g_autofree char *text = g_strndup(g_variant_get_string(key, NULL), 2 * sizeof(GameId));
    GameId duel;
    if (game_id_from_text(text, &duel)) {
        lobby_ask_for_replay(((RoomWindow *)data)->lobby, &duel);
    }
}

static void on_replay_found(RoomWindow *self, const Record *record)
{
    if (record) {
        replay_show(record_copy(record));
    } else {
        dialog_tell(GTK_WINDOW(self->window), _("This game cannot be reviewed"),
                    _("Only its players have it, and neither has answered. They may have left the "
                      "room, or have an older Parlour."));
    }
}

static void on_post(GSimpleAction *action, GVariant *parameter, void *data)
{
    const RoomWindow *self = data;
    lobby_post_table(self->lobby, shows_tournament(self)
                                      ? evening_tournament(lobby_evening(self->lobby))
                                      : NULL);
}

static void on_chat(GSimpleAction *action, GVariant *parameter, void *data)
{
    lobby_show_conversation(((RoomWindow *)data)->lobby);
}

static const GActionEntry ACTIONS[] = {
    {.name = "seek", .activate = on_seek},
    {.name = "unseek", .activate = on_unseek, .parameter_type = "s"},
    {.name = "accept", .activate = on_accept, .parameter_type = "s"},
    {.name = "challenge", .activate = on_challenge, .parameter_type = "s"},
    {.name = "watch", .activate = on_watch, .parameter_type = "s"},
    {.name = "replay", .activate = on_replay, .parameter_type = "s"},
    {.name = "post", .activate = on_post},
    {.name = "chat", .activate = on_chat},
};

static GtkWidget *button_new(const char *label, const char *action)
{
    GtkWidget *button = widgets_new_action_button(label, action);
    gtk_widget_show(button);
    return button;
}

/* The sections keep their size whatever is in them, so that no list moves another. */
static GtkWidget *add_section(GtkWidget *grid, const char *heading, int column, int row, int rows)
{
    GtkWidget *section = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    widgets_set_label(widgets_add(section, widgets_new_optional_label("strong")), heading);
    if (screen_is_narrow()) {
        gtk_widget_set_size_request(section, -1, rows * NARROW_ROW_HEIGHT);
        gtk_grid_attach_next_to(GTK_GRID(grid), section, NULL, GTK_POS_BOTTOM, 1, rows);
    } else {
        gtk_grid_attach(GTK_GRID(grid), section, column, row, 1, rows);
    }
    return section;
}

static Rows *add_rows(RoomWindow *self, GtkWidget *section, const char *name)
{
    Rows *rows = rows_new(name, self->room_duels);
    widgets_add(section, rows_widget(rows));
    return rows;
}

static void add_waiting(RoomWindow *self, GtkWidget *section)
{
    self->waiting = add_rows(self, section, _("Waiting"));
    GtkWidget *face = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    self->terms = widgets_add(face, widgets_new_optional_label(NULL));
    g_object_set(self->terms, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", TRUE,
                 NULL);
    widgets_add(face, gtk_image_new_from_icon_name("pan-down-symbolic", GTK_ICON_SIZE_BUTTON));
    GtkWidget *chooser = terms_chooser_new(NULL, NULL);
    g_object_set(chooser, "margin", 14, NULL);
    GtkWidget *terms = widgets_add(section, gtk_menu_button_new());
    gtk_container_remove(GTK_CONTAINER(terms), gtk_bin_get_child(GTK_BIN(terms)));
    g_object_set(terms, "child", face, "tooltip-text", _("Your terms"), "popover",
                 g_object_new(GTK_TYPE_POPOVER, "child", chooser, NULL), NULL);
    announce_set_name(terms, _("Your terms"));
    widgets_add(section, button_new(_("_Wait for a Game"), "win.seek"));
}

static void add_standings(RoomWindow *self, GtkWidget *section)
{
    self->tables = gtk_stack_new();
    self->tonight = rows_new(_("Tonight"), self->room_duels);
    self->tournament = rows_new(_("Tournament"), self->room_duels);
    gtk_stack_add_titled(GTK_STACK(self->tables), rows_widget(self->tonight), "tonight",
                         _("Tonight"));
    gtk_stack_add_titled(GTK_STACK(self->tables), rows_widget(self->tournament), "tournament",
                         _("Tournament"));
    self->crosstable = crosstable_new();
    gtk_stack_add_titled(GTK_STACK(self->tables), self->crosstable, "crosstable", _("Crosstable"));
    GtkWidget *tabs = widgets_add(section, g_object_new(GTK_TYPE_STACK_SWITCHER, "stack",
                                                        self->tables, "homogeneous", TRUE, NULL));
    theme_add_css(STYLE);
    widgets_styled(tabs, "duel-tabs");
    widgets_add(section, self->tables);
    widgets_add(section, button_new(_("Post to the _Room"), "win.post"));
    g_signal_connect_swapped(self->tables, "notify::visible-child", G_CALLBACK(refresh_soon), self);
}

static GtkWidget *build_content(RoomWindow *self)
{
    GtkWidget *page = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   SPACING, "margin", screen_is_narrow() ? SPACING / 2 : SPACING,
                                   "width-request", screen_usual_width(780), NULL);
    self->banner = banner_new(self->lobby);
    widgets_add(page, banner_widget(self->banner));
    GtkWidget *grid = widgets_add(
        page, g_object_new(GTK_TYPE_GRID, "row-spacing", SPACING, "column-spacing", SPACING,
                           "column-homogeneous", TRUE, "row-homogeneous", TRUE, NULL));
    add_waiting(self, add_section(grid, _("Waiting"), 0, 0, 3));
    self->people = add_rows(self, add_section(grid, _("Free"), 0, 3, 2), _("Free"));
    self->playing = add_rows(self, add_section(grid, _("Playing"), 1, 0, 3), _("Playing"));
    self->results = add_rows(self, add_section(grid, _("Results"), 1, 3, 2), _("Results"));
    g_autoptr(Transcript) transcript = lobby_open_transcript(self->lobby);
    add_standings(self, add_section(grid, _("Standings"), 2, 0, transcript ? 3 : 5));
    if (transcript) {
        ChatPanel *chat = chat_panel_new(NULL);
        chat_panel_follow(chat, transcript, NULL);
        gtk_box_pack_start(GTK_BOX(add_section(grid, _("Chat"), 2, 3, 2)), GTK_WIDGET(chat), TRUE,
                           TRUE, 0);
    }
    return screen_is_narrow() ? screen_scroller_new(page) : page;
}

static void on_destroy(RoomWindow *self)
{
    windows = g_list_remove(windows, self);
    g_signal_handlers_disconnect_by_data(self->tables, self);
    g_signal_handlers_disconnect_by_data(self->lobby, self);
    g_signal_handlers_disconnect_by_data(self->room_duels, self);
    g_signal_handlers_disconnect_by_data(settings_get(), self);
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    lobby_release(self->lobby);
    g_object_unref(self->room_duels);
    g_object_unref(self->lobby);
    g_free(self);
}

static RoomWindow *room_window_new(Lobby *lobby)
{
    RoomWindow *self = g_new0(RoomWindow, 1);
    GameWindow *window = self->window = game_window_new(NULL);
    self->lobby = g_object_ref(lobby);
    self->room_duels = lobby_open_room_duels(lobby);
    gtk_window_set_title(GTK_WINDOW(window), _("Games in the Room"));
    game_window_set_subtitle(window, lobby_room(lobby));
    window_menu_set_help_page(GTK_WINDOW(window), "rooms");
    g_action_map_add_action_entries(game_window_get_actions(window), ACTIONS, G_N_ELEMENTS(ACTIONS),
                                    self);
    game_window_set_content(window, build_content(self));
    game_window_remember_size(window, practice_name(rules_nth(0), "-room"), 1050, 680);
    gtk_header_bar_pack_start(game_window_get_header_bar(window),
                              button_new(_("C_hat"), "win.chat"));
    g_signal_connect_swapped(lobby, "changed", G_CALLBACK(refresh_soon), self);
    g_signal_connect_swapped(lobby, "replay", G_CALLBACK(on_replay_found), self);
    g_signal_connect_swapped(self->room_duels, "changed", G_CALLBACK(refresh_soon), self);
    g_signal_connect_swapped(settings_get(), "changed", G_CALLBACK(refresh_soon), self);
    g_signal_connect_swapped(window, "destroy", G_CALLBACK(on_destroy), self);
    windows = g_list_prepend(windows, self);
    return self;
}

void room_window_present(Lobby *lobby, gboolean is_asked_for)
{
    GList *each = windows;
    while (each && ((RoomWindow *)each->data)->lobby != lobby) {
        each = each->next;
    }
    RoomWindow *self = each ? each->data : room_window_new(lobby);
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    refresh(self);
    if (is_asked_for) {
        gtk_window_present(GTK_WINDOW(self->window));
    } else {
        notify_show_quietly(GTK_WINDOW(self->window));
        banner_call_player(self->banner);
    }
}

gboolean room_window_is_active(void)
{
    GList *each = windows;
    while (each && !gtk_window_is_active(GTK_WINDOW(((RoomWindow *)each->data)->window))) {
        each = each->next;
    }
    return each != NULL;
}

void room_window_close_all(void)
{
    while (windows) {
        gtk_widget_destroy(GTK_WIDGET(((RoomWindow *)windows->data)->window));
    }
    watch_window_close_all();
}
