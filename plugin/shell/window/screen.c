#include "plugin/shell/window/screen.h"

#define NARROW_BELOW 720
#define NARROW_CHARS 28
/* What a frame that GTK draws takes, and that with the title bar. */
#define FRAME_WIDTH 10
#define FRAME_HEIGHT 58

static GdkRectangle ask_for_work_area(void)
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

static void forget_area(void *area)
{
    *(GdkRectangle *)area = (GdkRectangle){0};
}

/* Each asking is several round trips, and building one window asks many times. */
static GdkRectangle largest_work_area(void)
{
    static GdkRectangle area;
    if (area.width == 0) {
        area = ask_for_work_area();
        g_idle_add_once(forget_area, &area);
    }
    return area;
}

gboolean screen_is_narrow(void)
{
    return largest_work_area().width < NARROW_BELOW;
}

GtkOrientation screen_row_orientation(void)
{
    return screen_is_narrow() ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL;
}

typedef struct {
    GtkBox parent;
    guint turning;
} ScreenRow;
typedef GtkBoxClass ScreenRowClass;
static GType screen_row_get_type(void);
G_DEFINE_TYPE(ScreenRow, screen_row, GTK_TYPE_BOX)

/* The least width that the children need in that orientation. */
static int least_width(GtkWidget *row, GtkOrientation orientation)
{
    g_autoptr(GList) children = gtk_container_get_children(GTK_CONTAINER(row));
    int spacing = gtk_box_get_spacing(GTK_BOX(row)), sum = -spacing, widest = 0;
    for (GList *each = children; each; each = each->next) {
        int width = 0;
        gtk_widget_get_preferred_width(each->data, &width, NULL);
        sum += gtk_widget_get_visible(each->data) ? width + spacing : 0;
        widest = MAX(widest, width);
    }
    return orientation == GTK_ORIENTATION_HORIZONTAL ? MAX(sum, 0) : widest;
}

static int usable_width(GtkWidget *row, int width)
{
    return MAX(width, least_width(row, gtk_orientable_get_orientation(GTK_ORIENTABLE(row))));
}

static void row_get_width(GtkWidget *row, int *least, int *natural)
{
    GTK_WIDGET_CLASS(screen_row_parent_class)->get_preferred_width(row, least, natural);
    *least = least_width(row, GTK_ORIENTATION_VERTICAL);
    *natural = MAX(*natural, least_width(row, GTK_ORIENTATION_HORIZONTAL));
}

static void row_get_width_for_height(GtkWidget *row, int height, int *least, int *natural)
{
    row_get_width(row, least, natural);
}

static void row_get_height(GtkWidget *row, int width, int *least, int *natural, int *least_baseline,
                           int *natural_baseline)
{
    GTK_WIDGET_CLASS(screen_row_parent_class)
        ->get_preferred_height_and_baseline_for_width(
            row, width < 0 ? -1 : usable_width(row, width), least, natural, least_baseline,
            natural_baseline);
}

static GtkOrientation orientation_for(GtkWidget *row, int width)
{
    return width < least_width(row, GTK_ORIENTATION_HORIZONTAL) ? GTK_ORIENTATION_VERTICAL
                                                                : GTK_ORIENTATION_HORIZONTAL;
}

static gboolean turn(void *row)
{
    ((ScreenRow *)row)->turning = 0;
    gtk_orientable_set_orientation(row, orientation_for(row, gtk_widget_get_allocated_width(row)));
    return G_SOURCE_REMOVE;
}

static void row_size_allocate(GtkWidget *row, GtkAllocation *allocation)
{
    ScreenRow *self = (ScreenRow *)row;
    GtkAllocation usable = *allocation;
    usable.width = usable_width(row, allocation->width);
    GTK_WIDGET_CLASS(screen_row_parent_class)->size_allocate(row, &usable);
    gtk_widget_set_allocation(row, allocation);
    /* Not at once: GTK forgets a change of size that is asked for while it hands sizes out. */
    if (!self->turning && orientation_for(row, allocation->width) !=
                              gtk_orientable_get_orientation(GTK_ORIENTABLE(row)))
        self->turning = g_idle_add_full(G_PRIORITY_HIGH, turn, row, NULL);
}

static void row_destroy(GtkWidget *row)
{
    g_clear_handle_id(&((ScreenRow *)row)->turning, g_source_remove);
    GTK_WIDGET_CLASS(screen_row_parent_class)->destroy(row);
}

static void screen_row_class_init(ScreenRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->get_preferred_width = row_get_width;
    widget_class->get_preferred_width_for_height = row_get_width_for_height;
    widget_class->get_preferred_height_and_baseline_for_width = row_get_height;
    widget_class->size_allocate = row_size_allocate;
    widget_class->destroy = row_destroy;
}

static void screen_row_init(ScreenRow *row)
{
}

GtkWidget *screen_row_new(int spacing)
{
    return g_object_new(screen_row_get_type(), "orientation", screen_row_orientation(), "spacing",
                        spacing, NULL);
}

int screen_usual_width(int width)
{
    return screen_is_narrow() ? -1 : width;
}

static void wrap_labels(GtkWidget *widget, void *unused)
{
    if (GTK_IS_LABEL(widget))
        g_object_set(widget, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                     NARROW_CHARS, NULL);
    else if (GTK_IS_CONTAINER(widget))
        gtk_container_foreach(GTK_CONTAINER(widget), wrap_labels, NULL);
}

void screen_wrap_labels(GtkWidget *widget)
{
    if (screen_is_narrow())
        wrap_labels(widget, NULL);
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
