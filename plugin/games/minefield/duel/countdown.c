#include "plugin/games/minefield/duel/countdown.h"

struct Countdown {
    GtkWindow *window;
    void (*changed)(GtkWindow *window);
    GtkGesture *press;
    guint left;
    guint timer;
};

static gboolean on_second(void *data)
{
    Countdown *countdown = data;
    if (--countdown->left > 0) {
        countdown->changed(countdown->window);
        return G_SOURCE_CONTINUE;
    }
    countdown->timer = 0;
    gtk_widget_destroy(GTK_WIDGET(countdown->window));
    return G_SOURCE_REMOVE;
}

/* The click or key also does what it would have done anyway. */
static gboolean on_input(Countdown *countdown)
{
    if (countdown->left > 0) {
        countdown_stop(countdown);
        countdown->changed(countdown->window);
    }
    return GDK_EVENT_PROPAGATE;
}

void countdown_start(Countdown *countdown, guint seconds)
{
    countdown_stop(countdown);
    countdown->left = seconds;
    countdown->timer = g_timeout_add(1000, on_second, countdown);
}

void countdown_stop(Countdown *countdown)
{
    g_clear_handle_id(&countdown->timer, g_source_remove);
    countdown->left = 0;
}

guint countdown_seconds_left(const Countdown *countdown)
{
    return countdown->left;
}

static void countdown_free(void *data)
{
    Countdown *countdown = data;
    g_object_unref(countdown->press);
    g_free(countdown);
}

Countdown *countdown_new(GtkWindow *window, void (*changed)(GtkWindow *window))
{
    Countdown *countdown = g_new0(Countdown, 1);
    countdown->window = window;
    countdown->changed = changed;
    /* In the capture phase it sees a click before any widget can take it. */
    countdown->press = gtk_gesture_multi_press_new(GTK_WIDGET(window));
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(countdown->press), 0);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(countdown->press),
                                               GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(countdown->press, "pressed", G_CALLBACK(on_input), countdown);
    g_signal_connect_swapped(window, "key-press-event", G_CALLBACK(on_input), countdown);
    g_signal_connect_swapped(window, "destroy", G_CALLBACK(countdown_stop), countdown);
    g_object_set_data_full(G_OBJECT(window), "minefield-countdown", countdown, countdown_free);
    return countdown;
}
