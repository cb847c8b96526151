#include "plugin/shell/duel/watch-window.h"

#include <glib/gi18n.h>

#include "plugin/core/match/status.h"
#include "plugin/shell/duel/chat-panel.h"
#include "plugin/shell/duel/standing.h"
#include "plugin/shell/table/games.h"
#include "plugin/shell/window/dialog.h"

struct _WatchWindow {
    TableWindow parent;
    Watch *watch;
    char *account;
    char *room;
    char *nicks[2]; /* of the players, in no order */
};

G_DEFINE_FINAL_TYPE(WatchWindow, watch_window, TABLE_TYPE_WINDOW)

static GList *windows;

/* A listing does not tell which nick has which side, so a player under another name has none. */
static char *find_address(const WatchWindow *self, const char *name)
{
    gboolean is_nick = g_strcmp0(name, self->nicks[0]) == 0 || g_strcmp0(name, self->nicks[1]) == 0;
    return is_nick ? g_strjoin("/", self->room, name, NULL) : NULL;
}

static void show_subtitle(WatchWindow *self, const GameTerms *terms)
{
    g_autofree char *place = g_strdup_printf(_("Watching in %s"), self->room);
    g_autofree char *described = game_terms_describe(terms);
    g_autofree char *subtitle = g_strjoin(" · ", described, place, NULL);
    game_window_set_subtitle(GAME_WINDOW(self), game_terms_are_classic(terms) ? place : subtitle);
}

static void refresh(WatchWindow *self)
{
    const WatchView *view = watch_view(self->watch);
    Scene scene = scene_of(&view->position, view->names, &view->outcome);
    g_autofree char *series =
        status_describe_series(&view->terms, view->series, view->names, PLAYER_NONE);
    g_autofree char *lateness =
        standing_lateness(&view->position, view->late_clicks, view->names, PLAYER_NONE);
    scene.outcome = view->outcome;
    g_autofree char *first = find_address(self, view->names[PLAYER_A]);
    g_autofree char *second = find_address(self, view->names[PLAYER_B]);
    scene.account = self->account;
    scene.peers[PLAYER_A] = first;
    scene.peers[PLAYER_B] = second;
    scene.tally = series;
    if (scene_is_over(&scene) && series_is_decided(view->series, view->terms.best_of)) {
        scene.series_result = series;
    }
    scene.clock = view->terms.clock;
    scene.deadline = standing_moment(view->clock_ends_at);
    /* Translators: the two players' names. */
    g_autofree char *title = g_strdup_printf(_("%s against %s"), scene.names[0], scene.names[1]);
    if (g_strcmp0(title, gtk_window_get_title(GTK_WINDOW(self))) != 0) {
        gtk_window_set_title(GTK_WINDOW(self), title);
    }
    table_window_show(TABLE_WINDOW(self), &scene, view->status);

    BarContent content = {.text = scene_is_over(&scene) ? NULL : lateness};
    if (scene_is_over(&scene)) {
        content.buttons[0] = (BarButton){_("Re_view"), "win.review", FALSE};
    }
    table_window_show_strip(TABLE_WINDOW(self), &content);
}

static Record *to_record(TableWindow *window)
{
    return watch_to_record(WATCH_WINDOW(window)->watch);
}

static void destroy(GtkWidget *widget)
{
    WatchWindow *self = WATCH_WINDOW(widget);
    windows = g_list_remove(windows, self);
    g_clear_object(&self->watch);
    g_clear_pointer(&self->account, g_free);
    g_clear_pointer(&self->room, g_free);
    g_clear_pointer(&self->nicks[0], g_free);
    g_clear_pointer(&self->nicks[1], g_free);
    GTK_WIDGET_CLASS(watch_window_parent_class)->destroy(widget);
}

static void watch_window_class_init(WatchWindowClass *class)
{
    GTK_WIDGET_CLASS(class)->destroy = destroy;
    TABLE_WINDOW_CLASS(class)->to_record = to_record;
}

static void watch_window_init(WatchWindow *window)
{
}

void watch_window_close_all(void)
{
    while (windows) {
        gtk_widget_destroy(windows->data);
    }
}

void watch_window_open(RoomDuels *room_duels, const Listing *listing)
{
    for (GList *each = windows; each; each = each->next) {
        if (g_str_equal(watch_id(WATCH_WINDOW(each->data)->watch), listing->id)) {
            gtk_window_present(each->data);
            return;
        }
    }
    const Rules *rules = listing->terms.rules;
    if (!game_table_of(rules)) {
        dialog_tell(NULL, _("This version of Parlour cannot show that game"), rules_title(rules));
        return;
    }
    WatchWindow *self = table_window_new(WATCH_TYPE_WINDOW, rules);
    windows = g_list_prepend(windows, self);
    self->watch = room_duels_watch(room_duels, listing);
    self->account = g_strdup(room_duels_account(room_duels));
    self->room = g_strdup(room_duels_room(room_duels));
    self->nicks[0] = g_strdup(listing->host);
    self->nicks[1] = g_strdup(listing->partner);
    show_subtitle(self, &listing->terms);
    g_autoptr(Transcript) transcript = room_duels_open_transcript(room_duels);
    if (transcript) {
        chat_panel_follow(chat_panel_beside_board(TABLE_WINDOW(self), rules), transcript, NULL);
    }
    g_signal_connect_object(self->watch, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    refresh(self);
    gtk_window_present(GTK_WINDOW(self));
}
