#include "plugin/shell/window/screen.h"

#define NARROW_BELOW 720
/* What a frame that GTK draws takes, and that with the title bar. */
#define FRAME_WIDTH 10
#define FRAME_HEIGHT 58

static GdkRectangle largest_work_area(void)
{
    GdkDisplay *display = gdk_display_get_default();
    GdkRectangle largest = {0};
    for (int i = 0; i < gdk_display_get_n_monitors(display); i++) {
        GdkRectangle area;
        gdk_monitor_get_workarea(gdk_display_get_monitor(display, i), &area);
        if (area.width > largest.width)
            largest = area;
    }
    return largest.width > 0 ? largest : (GdkRectangle){0, 0, G_MAXINT16, G_MAXINT16};
}

gboolean screen_is_narrow(void)
{
    return largest_work_area().width < NARROW_BELOW;
}

GtkOrientation screen_row_orientation(void)
{
    return screen_is_narrow() ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL;
}

int screen_usual_width(int width)
{
    return screen_is_narrow() ? -1 : width;
}

void screen_fit_window(GtkWindow *window)
{
    GdkRectangle area = largest_work_area();
    int width = 0, height = 0;
    gtk_window_get_default_size(window, &width, &height);
    gtk_window_set_default_size(window, MIN(width, area.width - FRAME_WIDTH),
                                MIN(height, area.height - FRAME_HEIGHT));
}

GtkWidget *screen_scroller_new(GtkWidget *content)
{
    GtkWidget *scroller = g_object_new(
        GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
        "propagate-natural-height", TRUE, "propagate-natural-width", TRUE, "max-content-height",
        largest_work_area().height - FRAME_HEIGHT, "vexpand", TRUE, "child", content, NULL);
    gtk_container_set_focus_vadjustment(
        GTK_CONTAINER(content), gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller)));
    return scroller;
}
