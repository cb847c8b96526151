#include "plugin/shell/window/window-menu.h"

#include <glib/gi18n.h>
#include <string.h>

#include "plugin/shell/app/app.h"
#include "plugin/shell/desktop/manual.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/glyph.h"
#include "plugin/shell/window/help.h"

#define ACTION_PREFIX "win."
#define MENU_KEY "parlour-menu"

typedef struct {
    GtkWindow *window;
    const Game *game;
    const char *help_page;
    GtkWidget *button;
    GtkWidget *menu; /* made when first wanted */
    GtkWindow *rules;
    GtkWindow *shortcuts;
    GtkWindow *about;
} WindowMenu;

static const GameMenuItem common_items[] = {
    {.label = N_("All Game_s"), .action = "win.home"},
    {.label = N_("S_ettings"), .action = "win.settings"},
    {.label = N_("_Keyboard Shortcuts"), .action = "win.shortcuts"},
    {.label = N_("R_ules"), .action = "win.rules"},
    {.label = N_("_Help"), .action = "win.help"},
    {.label = N_("_About"), .action = "win.about"},
    {0},
};

static char *find_first_key(const GameShortcut *shortcuts, const char *action)
{
    for (const GameShortcut *shortcut = shortcuts; shortcut && shortcut->title; shortcut++) {
        if (g_strcmp0(shortcut->action, action) == 0)
            return g_strndup(shortcut->keys, strcspn(shortcut->keys, " "));
    }
    return NULL;
}

static GMenuItem *item_new(const GameMenuItem *entry, const GameShortcut *shortcuts)
{
    GMenuItem *item = g_menu_item_new(_(entry->label), entry->action);
    g_menu_item_set_attribute(item, "hidden-when", "s", "action-missing");
    g_autofree char *key = find_first_key(shortcuts, entry->action);
    if (key)
        g_menu_item_set_attribute(item, "accel", "s", key);
    return item;
}

/* Whether the window has any of these actions. */
static gboolean has_any(WindowMenu *self, const GameMenuItem *items)
{
    GActionGroup *actions = gtk_widget_get_action_group(GTK_WIDGET(self->window), "win");
    for (const GameMenuItem *item = items; item->label; item++) {
        const char *action = item->action ? item->action + strlen(ACTION_PREFIX) : "";
        g_autofree char *name = g_strndup(action, strcspn(action, ":("));
        if (item->submenu ? has_any(self, item->submenu) : g_action_group_has_action(actions, name))
            return TRUE;
    }
    return FALSE;
}

static void append_items(WindowMenu *self, GMenu *menu, const GameMenuItem *items,
                         const GameShortcut *shortcuts)
{
    g_autoptr(GMenu) section = NULL;
    for (const GameMenuItem *entry = items; entry->label; entry++) {
        if (!section || entry->starts_section) {
            g_clear_object(&section);
            section = g_menu_new();
            g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
        }
        if (!entry->submenu) {
            g_autoptr(GMenuItem) item = item_new(entry, shortcuts);
            g_menu_append_item(section, item);
        } else if (has_any(self, entry->submenu)) {
            g_autoptr(GMenu) submenu = g_menu_new();
            append_items(self, submenu, entry->submenu, shortcuts);
            g_menu_append_submenu(section, _(entry->label), G_MENU_MODEL(submenu));
        }
    }
}

/* A menu of its own window rather than a popover, which a small game window would clip. */
static GtkWidget *menu_new(WindowMenu *self)
{
    g_autoptr(GMenu) model = g_menu_new();
    if (self->game && self->game->menu)
        append_items(self, model, self->game->menu, self->game->shortcuts);
    append_items(self, model, common_items, help_common_shortcuts);
    GtkWidget *menu = gtk_menu_new_from_model(G_MENU_MODEL(model));
    /* Attached to a button, it would be missing from the accessible tree. */
    gtk_menu_attach_to_widget(GTK_MENU(menu), GTK_WIDGET(self->window), NULL);
    return menu;
}

/* GTK wants the event behind a menu, and a screen reader's click has none. */
static GdkEvent *get_trigger(GtkWidget *widget)
{
    GdkEvent *event = gtk_get_current_event();
    if (!event) {
        event = gdk_event_new(GDK_NOTHING);
        GdkSeat *seat = gdk_display_get_default_seat(gtk_widget_get_display(widget));
        gdk_event_set_device(event, gdk_seat_get_pointer(seat));
    }
    return event;
}

static void show_menu(GSimpleAction *action, GVariant *parameter, void *data)
{
    WindowMenu *self = data;
    if (!self->menu)
        self->menu = menu_new(self);
    g_autoptr(GdkEvent) trigger = get_trigger(self->button);
    /* In full screen there is no header bar. */
    gboolean at_button = gtk_widget_get_mapped(self->button);
    gtk_menu_popup_at_widget(GTK_MENU(self->menu),
                             at_button ? self->button : GTK_WIDGET(self->window),
                             at_button ? GDK_GRAVITY_SOUTH_EAST : GDK_GRAVITY_NORTH_EAST,
                             GDK_GRAVITY_NORTH_EAST, trigger);
    if (trigger->type != GDK_BUTTON_RELEASE)
        gtk_menu_shell_select_first(GTK_MENU_SHELL(self->menu), FALSE);
}

static void show_help(WindowMenu *self, GtkWindow **dialog, GtkWindow *(*make)(const Game *))
{
    if (!*dialog) {
        *dialog = make(self->game);
        g_signal_connect(*dialog, "destroy", G_CALLBACK(gtk_widget_destroyed), (void *)dialog);
    }
    dialog_present(*dialog, self->window);
}

static void show_rules(GSimpleAction *action, GVariant *parameter, void *data)
{
    WindowMenu *self = data;
    show_help(self, &self->rules, help_rules_new);
}

static void show_shortcuts(GSimpleAction *action, GVariant *parameter, void *data)
{
    WindowMenu *self = data;
    show_help(self, &self->shortcuts, help_shortcuts_new);
}

static void show_about(GSimpleAction *action, GVariant *parameter, void *data)
{
    WindowMenu *self = data;
    show_help(self, &self->about, help_about_new);
}

static void show_manual(GSimpleAction *action, GVariant *parameter, void *data)
{
    WindowMenu *self = data;
    manual_open(self->window, self->help_page);
}

static void open_window(GSimpleAction *action, GVariant *parameter, void *data)
{
    app_open(g_action_get_name(G_ACTION(action)), NULL);
}

static void toggle_fullscreen(GSimpleAction *action, GVariant *parameter, void *data)
{
    WindowMenu *self = data;
    GdkWindow *surface = gtk_widget_get_window(GTK_WIDGET(self->window));
    if (gdk_window_get_state(surface) & GDK_WINDOW_STATE_FULLSCREEN)
        gtk_window_unfullscreen(self->window);
    else
        gtk_window_fullscreen(self->window);
}

static void close_window(GSimpleAction *action, GVariant *parameter, void *data)
{
    WindowMenu *self = data;
    gtk_window_close(self->window);
}

static void close_all(GSimpleAction *action, GVariant *parameter, void *data)
{
    app_close_windows();
}

static gboolean key_pressed(GtkAccelGroup *keys, GObject *window, guint key,
                            GdkModifierType modifiers, void *data)
{
    const char *detailed_name = data;
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    GActionGroup *actions = gtk_widget_get_action_group(GTK_WIDGET(window), "win");
    if (!g_action_parse_detailed_name(detailed_name + strlen(ACTION_PREFIX), &name, &target,
                                      NULL) ||
        !g_action_group_has_action(actions, name) ||
        !g_action_group_get_action_enabled(actions, name))
        return GDK_EVENT_PROPAGATE;
    g_action_group_activate_action(actions, name, target);
    return GDK_EVENT_STOP;
}

static void bind_keys(GtkAccelGroup *keys, const GameShortcut *shortcuts)
{
    for (const GameShortcut *shortcut = shortcuts; shortcut && shortcut->title; shortcut++) {
        g_auto(GStrv) names = g_strsplit(shortcut->action ? shortcut->keys : "", " ", -1);
        for (char **name = names; *name; name++) {
            guint key = 0;
            GdkModifierType modifiers = 0;
            gtk_accelerator_parse(*name, &key, &modifiers);
            gtk_accel_group_connect(
                keys, key, modifiers, 0,
                g_cclosure_new(G_CALLBACK(key_pressed), (void *)shortcut->action, NULL));
        }
    }
}

GtkWidget *window_menu_install(GtkWindow *window, const Game *game, GActionMap *actions)
{
    static const GActionEntry entries[] = {
        {.name = "menu", .activate = show_menu},
        {.name = "home", .activate = open_window},
        {.name = "rules", .activate = show_rules},
        {.name = "shortcuts", .activate = show_shortcuts},
        {.name = "help", .activate = show_manual},
        {.name = "about", .activate = show_about},
        {.name = "settings", .activate = open_window},
        {.name = "fullscreen", .activate = toggle_fullscreen},
        {.name = "close", .activate = close_window},
        {.name = "quit", .activate = close_all},
    };
    WindowMenu *self = g_new(WindowMenu, 1);
    *self = (WindowMenu){
        .window = window,
        .game = game,
        .help_page = game ? game->id : "index",
        .button = glyph_button_new(GLYPH_MENU, _("Menu"), "win.menu"),
    };
    g_object_set_data_full(G_OBJECT(window), MENU_KEY, self, g_free);
    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), self);

    g_autoptr(GtkAccelGroup) keys = gtk_accel_group_new();
    bind_keys(keys, help_common_shortcuts);
    bind_keys(keys, game ? game->shortcuts : NULL);
    gtk_window_add_accel_group(window, keys);
    return self->button;
}

void window_menu_set_help_page(GtkWindow *window, const char *page)
{
    WindowMenu *self = g_object_get_data(G_OBJECT(window), MENU_KEY);
    self->help_page = page;
}
