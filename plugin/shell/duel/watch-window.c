#include "plugin/shell/duel/watch-window.h"

#include <glib/gi18n.h>

#include "plugin/shell/duel/standing.h"
#include "plugin/shell/table/games.h"
#include "plugin/shell/window/dialog.h"

struct _WatchWindow {
    TableWindow parent;
    Watch *watch;
};

G_DEFINE_FINAL_TYPE(WatchWindow, watch_window, TABLE_TYPE_WINDOW)

static GList *windows;

static void refresh(WatchWindow *self)
{
    const WatchView *view = watch_view(self->watch);
    Scene scene = scene_of(&view->position, view->names, &view->outcome);
    g_autofree char *series = standing_series(&view->terms, view->series, view->names, PLAYER_NONE);
    g_autofree char *lateness =
        standing_lateness(&view->position, view->late_clicks, view->names, PLAYER_NONE);
    scene.outcome = view->outcome;
    scene.tally = series;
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
    g_autofree char *subtitle = g_strdup_printf(_("Watching in %s"), room_duels_room(room_duels));
    game_window_set_subtitle(GAME_WINDOW(self), subtitle);
    g_signal_connect_object(self->watch, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    refresh(self);
    gtk_window_present(GTK_WINDOW(self));
}
