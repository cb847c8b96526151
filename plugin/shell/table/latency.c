#include "plugin/shell/table/latency.h"

#define PRESSED_KEY "duel-pressed"

void latency_pressed(GtkWidget *board)
{
    if (!g_log_writer_default_would_drop(G_LOG_LEVEL_DEBUG, G_LOG_DOMAIN)) {
        gint64 now = g_get_monotonic_time();
        g_object_set_data_full(G_OBJECT(board), PRESSED_KEY, g_memdup2(&now, sizeof now), g_free);
    }
}

static void on_painted(GdkFrameClock *clock, GtkWidget *board)
{
    g_signal_handlers_disconnect_by_func(clock, on_painted, board);
    g_autofree gint64 *pressed = g_object_steal_data(G_OBJECT(board), PRESSED_KEY);
    if (pressed) {
        /* The result is not on the screen until the display server has drawn it too. */
        gdk_display_sync(gtk_widget_get_display(board));
        g_debug("click pressed=%" G_GINT64_FORMAT " drawn=%" G_GINT64_FORMAT, *pressed,
                g_get_monotonic_time());
    }
}

void latency_resolved(GtkWidget *board)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(board);
    if (clock && g_object_get_data(G_OBJECT(board), PRESSED_KEY)) {
        g_signal_connect_object(clock, "after-paint", G_CALLBACK(on_painted), board, 0);
    }
}
