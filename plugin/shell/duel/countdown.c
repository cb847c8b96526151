#include "plugin/shell/duel/countdown.h"

#define AWAY_AFTER (30 * G_TIME_SPAN_SECOND)

struct Countdown {
    GtkWindow *window;
    void (*changed)(GtkWindow *window);
    GtkGesture *press;
    GtkEventController *motion;
    gint64 seen_at; /* the player's last sign of life */
    guint seconds;  /* 0 unless it has been started */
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

static void pause_count(Countdown *countdown)
{
    g_clear_handle_id(&countdown->timer, g_source_remove);
    countdown->left = 0;
}

/* Each return of the player gets the whole count. Returns whether anything changed. */
static gboolean follow_player(Countdown *countdown)
{
    gboolean runs = countdown->seconds > 0 && gtk_window_is_active(countdown->window) &&
                    g_get_monotonic_time() < countdown->seen_at + AWAY_AFTER;
    if (runs == (countdown->timer != 0)) {
        return FALSE;
    }
    pause_count(countdown);
    if (runs) {
        countdown->left = countdown->seconds;
        countdown->timer = g_timeout_add(1000, on_second, countdown);
    }
    return TRUE;
}

static void on_sign_of_life(Countdown *countdown)
{
    countdown->seen_at = g_get_monotonic_time();
    if (follow_player(countdown)) {
        countdown->changed(countdown->window);
    }
}

/* The click or key also does what it would have done anyway. */
static gboolean on_input(Countdown *countdown)
{
    countdown->seconds = 0;
    on_sign_of_life(countdown);
    return GDK_EVENT_PROPAGATE;
}

void countdown_start(Countdown *countdown, guint seconds)
{
    pause_count(countdown);
    countdown->seconds = seconds;
    follow_player(countdown);
}

void countdown_stop(Countdown *countdown)
{
    countdown_start(countdown, 0);
}

guint countdown_seconds_left(const Countdown *countdown)
{
    return countdown->left;
}

static void countdown_free(void *data)
{
    Countdown *countdown = data;
    g_object_unref(countdown->press);
    g_object_unref(countdown->motion);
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
    countdown->motion = gtk_event_controller_motion_new(GTK_WIDGET(window));
    gtk_event_controller_set_propagation_phase(countdown->motion, GTK_PHASE_CAPTURE);
    gtk_widget_add_events(GTK_WIDGET(window), GDK_POINTER_MOTION_MASK);
    g_signal_connect_swapped(countdown->motion, "motion", G_CALLBACK(on_sign_of_life), countdown);
    g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(on_sign_of_life), countdown);
    g_signal_connect_swapped(window, "key-press-event", G_CALLBACK(on_input), countdown);
    g_signal_connect_swapped(window, "destroy", G_CALLBACK(countdown_stop), countdown);
    g_object_set_data_full(G_OBJECT(window), "duel-countdown", countdown, countdown_free);
    return countdown;
}
