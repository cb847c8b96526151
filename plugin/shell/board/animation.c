#include "plugin/shell/board/animation.h"

#define DRAW_UNTIL "parlour-draw-until"

gboolean animation_enabled(GtkWidget *widget)
{
    gboolean enabled = TRUE;
    g_object_get(gtk_widget_get_settings(widget), "gtk-enable-animations", &enabled, NULL);
    return enabled;
}

double animation_progress(Animation animation)
{
    gint64 elapsed = g_get_monotonic_time() - animation.start;
    if (elapsed >= animation.length)
        return 1;
    return elapsed <= 0 ? 0 : (double)elapsed / (double)animation.length;
}

static gboolean tick(GtkWidget *widget, GdkFrameClock *clock, void *data)
{
    const gint64 *until = data;
    gtk_widget_queue_draw(widget);
    if (g_get_monotonic_time() < *until)
        return G_SOURCE_CONTINUE;
    g_object_set_data(G_OBJECT(widget), DRAW_UNTIL, NULL);
    return G_SOURCE_REMOVE;
}

Animation animation_start(GtkWidget *widget, guint delay_ms, guint length_ms)
{
    if (!gtk_widget_get_mapped(widget) || !animation_enabled(widget))
        return (Animation){0};
    Animation animation = {
        .start = g_get_monotonic_time() + delay_ms * G_TIME_SPAN_MILLISECOND,
        .length = length_ms * G_TIME_SPAN_MILLISECOND,
    };
    gint64 *until = g_object_get_data(G_OBJECT(widget), DRAW_UNTIL);
    if (!until) {
        until = g_new0(gint64, 1);
        g_object_set_data_full(G_OBJECT(widget), DRAW_UNTIL, until, g_free);
        gtk_widget_add_tick_callback(widget, tick, until, NULL);
    }
    *until = MAX(*until, animation.start + animation.length);
    return animation;
}

void animation_stop(GtkWidget *widget)
{
    gint64 *until = g_object_get_data(G_OBJECT(widget), DRAW_UNTIL);
    if (until)
        *until = 0;
}

double animation_ease_out(double progress)
{
    double left = 1 - progress;
    return 1 - left * left * left;
}

double animation_ease_in_out(double progress)
{
    return progress * progress * (3 - 2 * progress);
}
