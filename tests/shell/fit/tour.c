#include "tests/shell/fit/tour.h"

#include "plugin/shell/window/game-window.h"
#include "tests/core/world.h"
#include "tests/shell/fit/misfits.h"

#define SEEN_KEY "tour-seen"
#define PHONE_WIDTH 360
/* Without the frame. */
#define SHRUNK_WIDTH 350
#define SHRUNK_HEIGHT 660

GtkWidget *tour_next_window(void)
{
    for (world_settle();; g_main_context_iteration(NULL, TRUE)) {
        g_autoptr(GList) windows = misfits_list_windows();
        for (GList *each = windows; each; each = each->next) {
            if (g_object_replace_data(each->data, SEEN_KEY, NULL, each->data, NULL, NULL))
                return each->data;
        }
    }
}

static void collect(GtkWidget *widget, void *widgets)
{
    if (!gtk_widget_get_mapped(widget))
        return;
    g_ptr_array_add(widgets, g_object_ref(widget));
    if (GTK_IS_CONTAINER(widget))
        gtk_container_forall(GTK_CONTAINER(widget), collect, widgets);
}

static GPtrArray *list_widgets(GtkWidget *window)
{
    GPtrArray *widgets = g_ptr_array_new_with_free_func(g_object_unref);
    collect(window, widgets);
    return widgets;
}

void tour_press(GtkWidget *window, const char *label)
{
    g_autoptr(GPtrArray) widgets = list_widgets(window);
    for (guint i = 0; i < widgets->len; i++) {
        GtkButton *button = GTK_IS_BUTTON(widgets->pdata[i]) ? widgets->pdata[i] : NULL;
        if (button && g_strcmp0(label, gtk_button_get_label(button)) == 0) {
            gtk_button_clicked(button);
            return;
        }
    }
    g_error("There is no button “%s”", label);
}

static void look_behind(GtkWidget *widget, GtkWidget *window, const char *scene)
{
    for (int page = 1;
         GTK_IS_NOTEBOOK(widget) && page < gtk_notebook_get_n_pages(GTK_NOTEBOOK(widget)); page++) {
        gtk_notebook_set_current_page(GTK_NOTEBOOK(widget), page);
        misfits_print(window, scene);
    }
    gboolean has_popover =
        GTK_IS_MENU_BUTTON(widget) && gtk_menu_button_get_popover(GTK_MENU_BUTTON(widget));
    gboolean is_tab = GTK_IS_STACK_SWITCHER(gtk_widget_get_parent(widget));
    if ((has_popover || is_tab) && !gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(widget))) {
        gtk_button_clicked(GTK_BUTTON(widget));
        misfits_print(window, scene);
        if (has_popover)
            gtk_button_clicked(GTK_BUTTON(widget));
    }
}

/* The room's three columns follow the monitor, and not the window. */
static void shrink(GtkWidget *window, const char *scene)
{
    GActionGroup *actions = gtk_widget_get_action_group(window, "win");
    if (!GAME_IS_WINDOW(window) || !gtk_window_get_resizable(GTK_WINDOW(window)) ||
        g_action_group_has_action(actions, "seek"))
        return;
    gtk_window_resize(GTK_WINDOW(window), SHRUNK_WIDTH, SHRUNK_HEIGHT);
    misfits_await_size(window);
    int width = gtk_widget_get_allocated_width(window);
    if (width > PHONE_WIDTH)
        g_print("Misfit: %s: the window shrinks only to %d\n", scene, width);
}

void tour_look(GtkWidget *window, const char *scene)
{
    world_settle();
    if (g_getenv("PARLOUR_SHRINK_WINDOWS"))
        shrink(window, scene);
    misfits_print(window, scene);
    g_autoptr(GPtrArray) widgets = list_widgets(window);
    for (guint i = 0; i < widgets->len; i++)
        look_behind(widgets->pdata[i], window, scene);
}

static void close_window(GtkWidget *window)
{
    GtkWidget *content = gtk_bin_get_child(GTK_BIN(window));
    if (GTK_IS_MENU(content)) {
        g_object_set_data(G_OBJECT(window), SEEN_KEY, NULL);
        gtk_menu_shell_deactivate(GTK_MENU_SHELL(content));
    } else {
        gtk_widget_destroy(window);
    }
}

void tour_visit(const char *scene)
{
    GtkWidget *window = tour_next_window();
    tour_look(window, scene);
    close_window(window);
}

void tour_activate(GtkWidget *window, const char *action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_assert_true(g_action_parse_detailed_name(action, &name, &target, NULL));
    GActionGroup *actions = gtk_widget_get_action_group(window, "win");
    if (!g_action_group_get_action_enabled(actions, name))
        g_error("The action “%s” is off", name);
    g_action_group_activate_action(actions, name, target);
}

void tour_visit_dialogs(GtkWidget *window, const char *scene, const char *actions)
{
    g_auto(GStrv) names = g_strsplit(actions, " ", -1);
    for (char **action = names; *action; action++) {
        g_autofree char *name = g_strjoin(", ", scene, *action, NULL);
        tour_activate(window, *action);
        tour_visit(name);
    }
}

void tour_close_all(void)
{
    for (GList *windows; (windows = misfits_list_windows()); g_list_free(windows))
        close_window(windows->data);
    world_settle();
}
