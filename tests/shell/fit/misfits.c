#include "tests/shell/fit/misfits.h"

#include <dlfcn.h>
#include <glib-unix.h>

/* For a glyph's edge, and a theme's borders that overlap. */
#define SLACK 1
#define SCROLLS_KEY "misfits-scrolls"

static const char *current_scene;
static gboolean is_drawing;

static void G_GNUC_PRINTF(1, 2) complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_print("Misfit: %s: %s\n", current_scene, g_strdelimit(text, "\n", ' '));
}

/* An address can have any length, so one that stands alone may lose its middle. */
static gboolean is_shortened(PangoLayout *layout)
{
    const char *text = pango_layout_get_text(layout);
    return pango_layout_is_ellipsized(layout) && (strchr(text, ' ') || !strchr(text, '@'));
}

/* In place of Pango's, so that it sees the text of boards and cells too. */
void pango_cairo_show_layout(cairo_t *cr, PangoLayout *layout)
{
    static void (*show)(cairo_t * cr, PangoLayout * layout);
    if (!show)
        *(void **)&show = dlsym(RTLD_NEXT, "pango_cairo_show_layout");
    if (is_drawing) {
        PangoRectangle ink;
        double x = 0, y = 0, left = 0, top = 0, right = 0, bottom = 0;
        pango_layout_get_pixel_extents(layout, &ink, NULL);
        cairo_get_current_point(cr, &x, &y);
        cairo_clip_extents(cr, &left, &top, &right, &bottom);
        gboolean shows = ink.width > 0 && y + ink.y < bottom && y + ink.y + ink.height > top;
        if (is_shortened(layout))
            complain("“%s” is shortened", pango_layout_get_text(layout));
        else if (shows && !g_object_get_data(G_OBJECT(layout), SCROLLS_KEY) &&
                 (x + ink.x < left - SLACK || x + ink.x + ink.width > right + SLACK))
            complain("“%s” is clipped", pango_layout_get_text(layout));
    }
    show(cr, layout);
}

static const char *name_of(GtkWidget *widget)
{
    const char *name = atk_object_get_name(gtk_widget_get_accessible(widget));
    return name && *name ? name : G_OBJECT_TYPE_NAME(widget);
}

/* A label that is scrolled out of sight is not drawn. */
static void check_label(GtkLabel *label)
{
    PangoLayout *layout = gtk_label_get_layout(label);
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    if (is_shortened(layout))
        complain("“%s” is shortened", gtk_label_get_text(label));
    else if (width > gtk_widget_get_allocated_width(GTK_WIDGET(label)) + SLACK ||
             height > gtk_widget_get_allocated_height(GTK_WIDGET(label)) + SLACK)
        complain("“%s” is clipped", gtk_label_get_text(label));
}

static gboolean sticks_out(GtkWidget *widget, GtkWidget *frame, gboolean may_scroll)
{
    GtkAllocation box;
    gtk_widget_get_allocation(widget, &box);
    gtk_widget_translate_coordinates(widget, frame, 0, 0, &box.x, &box.y);
    GtkAllocation room;
    gtk_widget_get_allocation(frame, &room);
    return box.x < -SLACK || box.x + box.width > room.width + SLACK ||
           (!may_scroll && (box.y < -SLACK || box.y + box.height > room.height + SLACK));
}

static void check_widget(GtkWidget *widget, void *unused)
{
    if (!gtk_widget_get_mapped(widget))
        return;
    if (GTK_IS_LABEL(widget))
        check_label(GTK_LABEL(widget));
    if (GTK_IS_ENTRY(widget) && gtk_entry_get_text_length(GTK_ENTRY(widget)) > 0)
        g_object_set_data(G_OBJECT(gtk_entry_get_layout(GTK_ENTRY(widget))), SCROLLS_KEY, widget);
    GtkWidget *parent = gtk_widget_get_parent(widget);
    gboolean is_content = GTK_IS_LABEL(widget) || GTK_IS_BUTTON(widget) || GTK_IS_ENTRY(widget) ||
                          GTK_IS_DRAWING_AREA(widget);
    gboolean may_scroll = FALSE;
    for (GtkWidget *frame = parent; frame && is_content; frame = gtk_widget_get_parent(frame)) {
        may_scroll |= GTK_IS_VIEWPORT(frame) || GTK_IS_MENU(frame);
        if (sticks_out(widget, frame, may_scroll)) {
            complain("“%s” sticks out of %s", name_of(widget), name_of(frame));
            break;
        }
    }
    /* GTK maps what a closed expander hides. */
    if (GTK_IS_CONTAINER(widget) &&
        (!GTK_IS_EXPANDER(widget) || gtk_expander_get_expanded(GTK_EXPANDER(widget))))
        gtk_container_forall(GTK_CONTAINER(widget), check_widget, NULL);
}

static gboolean count_frame(GtkWidget *window, GdkFrameClock *clock, void *frames)
{
    ++*(guint *)frames;
    return G_SOURCE_REMOVE;
}

/* GTK holds a window's frames back until the window manager has answered a change of size. */
static void await_frame(GtkWidget *window)
{
    guint frames = 0;
    gtk_widget_add_tick_callback(window, count_frame, &frames, NULL);
    while (frames == 0)
        g_main_context_iteration(NULL, TRUE);
}

void misfits_await_size(GtkWidget *window)
{
    GtkAllocation before, after = {0};
    do {
        before = after;
        await_frame(window);
        gtk_widget_get_allocation(window, &after);
    } while (!gdk_rectangle_equal(&before, &after));
}

static void draw(GtkWidget *window, int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cr = cairo_create(surface);
    is_drawing = TRUE;
    gtk_widget_draw(window, cr);
    is_drawing = FALSE;
    cairo_destroy(cr);
    const char *folder = g_getenv("PARLOUR_WINDOW_PICTURES");
    if (folder) {
        static guint count;
        g_autofree char *path = g_strdup_printf("%s/%03u %s.png", folder, ++count, current_scene);
        cairo_surface_write_to_png(surface, path);
    }
    cairo_surface_destroy(surface);
}

void misfits_print(GtkWidget *window, const char *scene)
{
    misfits_await_size(window);
    current_scene = scene;
    GdkRectangle screen, frame;
    gdk_monitor_get_workarea(gdk_display_get_monitor(gdk_display_get_default(), 0), &screen);
    gdk_window_get_frame_extents(gtk_widget_get_window(window), &frame);
    if (frame.width > screen.width || frame.height > screen.height)
        complain("the window is %dx%d", frame.width, frame.height);
    check_widget(window, NULL);
    draw(window, gtk_widget_get_allocated_width(window), gtk_widget_get_allocated_height(window));
}

GList *misfits_list_windows(void)
{
    g_autoptr(GList) all = gtk_window_list_toplevels();
    GList *shown = NULL;
    for (GList *each = all; each; each = each->next) {
        if (gtk_widget_get_visible(each->data) &&
            gtk_window_get_type_hint(each->data) != GDK_WINDOW_TYPE_HINT_TOOLTIP)
            shown = g_list_prepend(shown, each->data);
    }
    return shown;
}

static gboolean look_at_all(void *unused)
{
    g_autoptr(GList) windows = misfits_list_windows();
    for (GList *each = windows; each; each = each->next)
        misfits_print(each->data, name_of(each->data));
    g_print("Looked at %u windows\n", g_list_length(windows));
    return G_SOURCE_CONTINUE;
}

static void __attribute__((constructor)) listen_for_signal(void)
{
    g_unix_signal_add(SIGUSR1, look_at_all, NULL);
}
