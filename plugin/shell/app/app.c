#include "plugin/shell/app/app.h"

#include <glib/gi18n.h>

#include "plugin/shell/desktop/fonts.h"
#include "plugin/shell/desktop/theme.h"

static const Game *const *all_games;
static const AppWindow *own_windows;
static Core *attached; /* weak */
static GList *windows;
static guint holds;

void app_init(const Game *const *games, const AppWindow *shell_windows)
{
    all_games = games;
    own_windows = shell_windows;
}

const Game *const *app_get_games(void)
{
    static const Game *const none[] = {NULL};
    return all_games ? all_games : none;
}

const Game *app_find_game(const char *id)
{
    for (const Game *const *game = app_get_games(); *game; game++) {
        if (g_str_equal((*game)->id, id))
            return *game;
    }
    return NULL;
}

gboolean app_open_display(void)
{
    static gboolean is_open;
    static gboolean has_tried;
    if (!has_tried) {
        has_tried = TRUE;
        /* Nothing here uses OpenGL, and probing for it loads the whole graphics driver. */
        g_setenv("GDK_GL", "disable", FALSE);
        FontLoader *fonts = font_loader_new();
        is_open = gtk_init_check(NULL, NULL);
        if (is_open) {
            font_loader_start(fonts, gdk_screen_get_default());
            theme_init();
        }
        font_loader_finish(fonts);
    }
    return is_open;
}

gboolean app_need_display(void)
{
    if (app_open_display())
        return TRUE;
    g_printerr("parlour: %s\n",
               _("Cannot open a window: there is no display. Run this in a graphical session."));
    return FALSE;
}

void app_hold(void)
{
    holds++;
}

void app_release(void)
{
    g_return_if_fail(holds > 0);
    holds--;
    g_main_context_wakeup(NULL);
}

gboolean app_is_held(void)
{
    return holds > 0;
}

static void forget_window(GtkWindow *window)
{
    g_signal_handlers_disconnect_by_func(window, forget_window, NULL);
    windows = g_list_remove(windows, window);
    app_release();
}

/* Some window managers keep a new window behind while another of its group is in the background. */
static void leave_group(GtkWidget *window)
{
    gdk_window_set_group(gtk_widget_get_window(window), gtk_widget_get_window(window));
}

void app_add_window(GtkWindow *window)
{
    if (g_list_find(windows, window))
        return;
    windows = g_list_prepend(windows, window);
    app_hold();
    g_signal_connect(window, "realize", G_CALLBACK(leave_group), NULL);
    g_signal_connect(window, "destroy", G_CALLBACK(forget_window), NULL);
}

void app_close_windows(void)
{
    /* Each closes later, from the main loop, so the list stays whole. */
    for (GList *link = windows; link; link = link->next)
        gtk_window_close(link->data);
}

gboolean app_open(const char *id, const char *path)
{
    if (!app_open_display())
        return FALSE;
    const Game *game = app_find_game(id);
    if (game) {
        game->open(path);
        return TRUE;
    }
    for (const AppWindow *window = own_windows; window && window->id; window++) {
        if (g_str_equal(window->id, id)) {
            window->present();
            return TRUE;
        }
    }
    return FALSE;
}

Core *app_get_core(void)
{
    return attached;
}

void app_attach(Core *core)
{
    g_set_weak_pointer(&attached, core);
    for (const Game *const *game = app_get_games(); *game; game++) {
        if ((*game)->attach)
            (*game)->attach(core);
    }
}
