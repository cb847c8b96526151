#include "plugin/shell/window/game-window.h"

#include <glib/gi18n.h>

#include "base/settings.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/board/board-grid.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/header-bar.h"
#include "plugin/shell/window/header-title.h"
#include "plugin/shell/window/keys.h"
#include "plugin/shell/window/layout.h"
#include "plugin/shell/window/problem-bar.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"
#include "plugin/shell/window/window-menu.h"

#define ICON_SIZE 64
#define MAX_SIZE 8192

typedef struct {
    const Game *game;
    GSimpleActionGroup *actions;
    GtkHeaderBar *header_bar;
    GtkWidget *column;
    GtkWidget *problem_bar;
    GtkWidget *status;
    char *size_key;
    int width; /* when last neither maximised nor tiled */
    int height;
} GameWindowPrivate;

G_DEFINE_TYPE_WITH_PRIVATE(GameWindow, game_window, GTK_TYPE_WINDOW)

static GameWindowPrivate *private_of(void *window)
{
    return game_window_get_instance_private(GAME_WINDOW(window));
}

static void show_settings_problem(GameWindow *window)
{
    if (settings_get_problem())
        game_window_show_problem(window, settings_get_problem());
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    GameWindowPrivate *self = private_of(object);
    GtkWindow *window = GTK_WINDOW(object);
    self->game = g_value_get_pointer(value);
    const char *title = self->game ? _(self->game->title) : "Parlour";
    header_title_set_short(self->header_bar, title);
    if (!gtk_window_get_title(window))
        gtk_window_set_title(window, title);
    g_autoptr(GdkPixbuf) icon = layout_render_icon(self->game, ICON_SIZE);
    gtk_window_set_icon(window, icon);

    GtkWidget *button = window_menu_install(window, self->game, G_ACTION_MAP(self->actions));
    gtk_header_bar_pack_end(self->header_bar, button);
    /* Next to the window's own buttons, even if a subclass has packed some already. */
    gtk_container_child_set(GTK_CONTAINER(self->header_bar), button, "position", 2, NULL);
}

static void size_allocate(GtkWidget *widget, GtkAllocation *allocation)
{
    GameWindowPrivate *self = private_of(widget);
    GTK_WIDGET_CLASS(game_window_parent_class)->size_allocate(widget, allocation);
    GdkWindow *surface = gtk_widget_get_window(widget);
    GdkWindowState imposed =
        GDK_WINDOW_STATE_MAXIMIZED | GDK_WINDOW_STATE_FULLSCREEN | GDK_WINDOW_STATE_TILED;
    if (surface && !(gdk_window_get_state(surface) & imposed))
        gtk_window_get_size(GTK_WINDOW(widget), &self->width, &self->height);
}

static void unmap(GtkWidget *widget)
{
    GameWindowPrivate *self = private_of(widget);
    gboolean maximised = gtk_window_is_maximized(GTK_WINDOW(widget));
    GTK_WIDGET_CLASS(game_window_parent_class)->unmap(widget);
    if (self->size_key && self->width > 0) {
        g_autofree char *size =
            g_strdup_printf("%dx%d%s", self->width, self->height, maximised ? " maximised" : "");
        settings_set_string(self->size_key, size);
    }
}

/* A shortcut with no modifier must not take Space from a button or a letter from an entry. */
static gboolean dispatch_key(GtkWidget *widget, GdkEventKey *event)
{
    GtkWindow *window = GTK_WINDOW(widget);
    GtkWidget *focus = gtk_window_get_focus(window);
    gboolean is_plain = !(event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK));
    if (!is_plain || !focus || BOARD_IS_GRID(focus))
        return GTK_WIDGET_CLASS(game_window_parent_class)->key_press_event(widget, event);
    return gtk_window_propagate_key_event(window, event) ||
           gtk_window_activate_key(window, event) ||
           gtk_bindings_activate_event(G_OBJECT(window), event);
}

/* The event is changed in place, so that boards and subclasses see the Latin key too. */
static gboolean key_press_event(GtkWidget *widget, GdkEventKey *event)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(widget));
    gboolean is_text = (GTK_IS_EDITABLE(focus) || GTK_IS_TEXT_VIEW(focus)) &&
                       !(event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK));
    guint latin = is_text ? 0 : keys_by_place(event);
    if (!latin)
        return dispatch_key(widget, event);
    event->keyval = latin;
    return dispatch_key(widget, event) || keys_activate(GTK_WINDOW(widget), event);
}

static void finalize(GObject *object)
{
    GameWindowPrivate *self = private_of(object);
    g_object_unref(self->actions);
    g_object_unref(self->header_bar);
    g_object_unref(self->problem_bar);
    g_object_unref(self->status);
    g_free(self->size_key);
    G_OBJECT_CLASS(game_window_parent_class)->finalize(object);
}

static void game_window_class_init(GameWindowClass *class)
{
    G_OBJECT_CLASS(class)->set_property = set_property;
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->size_allocate = size_allocate;
    GTK_WIDGET_CLASS(class)->unmap = unmap;
    GTK_WIDGET_CLASS(class)->key_press_event = key_press_event;
    g_object_class_install_property(
        G_OBJECT_CLASS(class), 1,
        g_param_spec_pointer("game", NULL, NULL, G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY));
}

static GtkWidget *status_line_new(void)
{
    GtkWidget *label = widgets_new_centred_label(NULL, "status-line");
    g_object_set(label, "no-show-all", TRUE, "max-width-chars", 20, NULL);
    atk_object_set_role(gtk_widget_get_accessible(label), ATK_ROLE_STATUSBAR);
    return label;
}

static void game_window_init(GameWindow *window)
{
    GameWindowPrivate *self = private_of(window);
    self->actions = g_simple_action_group_new();
    gtk_widget_insert_action_group(GTK_WIDGET(window), "win", G_ACTION_GROUP(self->actions));

    /* Referenced, so that a late word to a window that is closing does no harm. */
    self->header_bar = g_object_ref(header_bar_install(GTK_WINDOW(window), FALSE));
    self->problem_bar = g_object_ref_sink(problem_bar_new());
    self->status = g_object_ref_sink(status_line_new());

    self->column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkBox *column = GTK_BOX(self->column);
    gtk_box_pack_start(column, header_title_overflow_new(self->header_bar), FALSE, FALSE, 0);
    gtk_box_pack_start(column, self->problem_bar, FALSE, FALSE, 0);
    gtk_box_pack_end(column, announce_speaker_new(GTK_WINDOW(window)), FALSE, FALSE, 0);
    gtk_box_pack_end(column, self->status, FALSE, FALSE, 0);
    gtk_container_add(GTK_CONTAINER(window), self->column);
    gtk_widget_show(self->column);

    /* In a group of its own, a modal dialog blocks this game and no other. */
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
    gtk_window_group_add_window(group, GTK_WINDOW(window));
    app_add_window(GTK_WINDOW(window));

    show_settings_problem(window);
    g_signal_connect_object(settings_get(), "problem", G_CALLBACK(show_settings_problem), window,
                            G_CONNECT_SWAPPED);
}

GameWindow *game_window_new(const Game *game)
{
    return g_object_new(GAME_TYPE_WINDOW, "game", game, NULL);
}

void game_window_set_content(GameWindow *window, GtkWidget *content)
{
    gtk_box_pack_start(GTK_BOX(private_of(window)->column), content, TRUE, TRUE, 0);
    gtk_widget_show_all(content);
    if (!gtk_window_get_focus(GTK_WINDOW(window)))
        gtk_widget_child_focus(content, GTK_DIR_TAB_FORWARD);
}

void game_window_remember_size(GameWindow *window, const char *kind, int width, int height)
{
    GameWindowPrivate *self = private_of(window);
    g_free(self->size_key);
    self->size_key = g_strconcat("remembered/", kind, "-size", NULL);

    g_autofree char *size = settings_get_string(self->size_key, "");
    char *rest = NULL;
    gint64 last_width = g_ascii_strtoll(size, &rest, 10);
    gint64 last_height = *rest == 'x' ? g_ascii_strtoll(rest + 1, &rest, 10) : 0;
    if (MIN(last_width, last_height) > 0 && MAX(last_width, last_height) <= MAX_SIZE) {
        width = (int)last_width;
        height = (int)last_height;
    }
    self->width = width;
    self->height = height;
    gtk_window_set_default_size(GTK_WINDOW(window), width, height);
    screen_fit_window(GTK_WINDOW(window));
    if (g_str_equal(rest, " maximised"))
        gtk_window_maximize(GTK_WINDOW(window));
}

GActionMap *game_window_get_actions(GameWindow *window)
{
    return G_ACTION_MAP(private_of(window)->actions);
}

void game_window_enable_action(GameWindow *window, const char *name, gboolean enabled)
{
    GAction *action = g_action_map_lookup_action(game_window_get_actions(window), name);
    g_simple_action_set_enabled(G_SIMPLE_ACTION(action), enabled);
}

GtkHeaderBar *game_window_get_header_bar(GameWindow *window)
{
    return private_of(window)->header_bar;
}

void game_window_set_subtitle(GameWindow *window, const char *subtitle)
{
    header_title_set_subtitle(private_of(window)->header_bar, subtitle);
}

void game_window_set_status(GameWindow *window, const char *text)
{
    widgets_set_label(private_of(window)->status, text);
}

void game_window_show_problem(GameWindow *window, const char *text)
{
    problem_bar_show(private_of(window)->problem_bar, text);
}

GtkWidget *game_window_take_problem_bar(GameWindow *window)
{
    GameWindowPrivate *self = private_of(window);
    gtk_container_remove(GTK_CONTAINER(self->column), self->problem_bar);
    problem_bar_allow_narrow(self->problem_bar);
    return self->problem_bar;
}

const char *game_window_get_problem(GameWindow *window)
{
    return problem_bar_get_text(private_of(window)->problem_bar);
}

void game_window_report(GameWindow *window, const GError *error)
{
    if (error)
        game_window_show_problem(window, error->message);
}

SaveSlot *game_window_claim_slot(GameWindow *window, const char *path)
{
    SaveSlot *slot = save_slot_claim(path);
    if (!slot)
        game_window_show_problem(window, _("That game is open in another window."));
    return slot;
}
