#include "plugin/shell/window/header-title.h"

#include "plugin/shell/window/widgets.h"

#define TITLES_KEY "parlour-titles"

typedef struct {
    GtkHeaderBar *bar;
    GtkWidget *box; /* NULL once it is destroyed */
    GtkWidget *title;
    GtkWidget *subtitle;
    GtkWidget *overflow; /* weak */
    char *short_title;
    char *whole_subtitle;
    int room; /* 0 until the bar has its size */
    guint idle;
} Titles;

static Titles *titles_of(GtkHeaderBar *bar)
{
    return g_object_get_data(G_OBJECT(bar), TITLES_KEY);
}

static gboolean fits(const Titles *self, GtkWidget *label, const char *text)
{
    if (!text || self->room == 0)
        return TRUE;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(label, text);
    int width = 0;
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width <= self->room;
}

static int height_of(GtkWidget *label)
{
    int height = 0;
    pango_layout_get_pixel_size(gtk_label_get_layout(GTK_LABEL(label)), NULL, &height);
    return height;
}

static void show_titles(Titles *self)
{
    if (!self->box)
        return;
    const char *title = gtk_header_bar_get_title(self->bar);
    if (self->short_title && !fits(self, self->title, title))
        title = fits(self, self->title, self->short_title) ? self->short_title : NULL;
    widgets_set_label(self->title, title);
    gboolean overflows = self->overflow && !fits(self, self->subtitle, self->whole_subtitle);
    widgets_set_label(self->subtitle, overflows ? NULL : self->whole_subtitle);
    if (self->overflow)
        widgets_set_label(self->overflow, overflows ? self->whole_subtitle : NULL);
    /* GtkHeaderBar keeps a subtitle's place only for its own labels. */
    if (self->room > 0 && gtk_header_bar_get_has_subtitle(self->bar))
        gtk_widget_set_size_request(self->box, -1,
                                    height_of(self->title) + height_of(self->subtitle));
}

static gboolean show_in_new_room(void *data)
{
    Titles *self = data;
    self->idle = 0;
    show_titles(self);
    return G_SOURCE_REMOVE;
}

static void measure_room(GtkWidget *bar, const GtkAllocation *allocation, Titles *self)
{
    GtkBorder padding;
    int spacing = 0;
    GtkStyleContext *style = gtk_widget_get_style_context(bar);
    gtk_style_context_get_padding(style, gtk_style_context_get_state(style), &padding);
    g_object_get(bar, "spacing", &spacing, NULL);
    int room = allocation->width - padding.left - padding.right - 2 * spacing;
    g_autoptr(GList) children = gtk_container_get_children(GTK_CONTAINER(bar));
    for (GList *each = children; each; each = each->next) {
        if (each->data != self->box && gtk_widget_get_visible(each->data))
            room -= gtk_widget_get_allocated_width(each->data) + spacing;
    }
    /* Not at once: GTK forgets a change of size that is asked for while it hands sizes out. */
    if (room != self->room && !self->idle)
        self->idle = g_idle_add_full(G_PRIORITY_HIGH, show_in_new_room, self, NULL);
    self->room = MAX(room, 1);
}

static void on_destroy(Titles *self)
{
    g_signal_handlers_disconnect_by_data(self->bar, self);
    g_clear_handle_id(&self->idle, g_source_remove);
    g_clear_weak_pointer(&self->overflow);
    self->box = NULL;
}

static void titles_free(void *data)
{
    Titles *self = data;
    g_free(self->short_title);
    g_free(self->whole_subtitle);
    g_free(self);
}

static GtkWidget *add_line(GtkWidget *box, const char *style)
{
    GtkWidget *line = widgets_styled(widgets_new_line(NULL), style);
    g_object_set(line, "xalign", 0.5, "no-show-all", TRUE, NULL);
    return widgets_add(box, line);
}

void header_title_install(GtkHeaderBar *bar, GtkWindow *window)
{
    Titles *self = g_new0(Titles, 1);
    g_object_set_data_full(G_OBJECT(bar), TITLES_KEY, self, titles_free);
    self->bar = bar;
    GtkWidget *lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                    GTK_ALIGN_CENTER, "visible", TRUE, NULL);
    self->title = add_line(lines, GTK_STYLE_CLASS_TITLE);
    self->subtitle = add_line(lines, GTK_STYLE_CLASS_SUBTITLE);
    self->box =
        g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "child", lines, "visible", TRUE, NULL);
    gtk_header_bar_set_custom_title(bar, self->box);
    g_signal_connect_swapped(self->box, "destroy", G_CALLBACK(on_destroy), self);
    g_signal_connect_swapped(bar, "notify::title", G_CALLBACK(show_titles), self);
    g_signal_connect_after(bar, "size-allocate", G_CALLBACK(measure_room), self);
    /* The window takes its title from a new title bar, and GTK keeps them alike from then on. */
    gtk_header_bar_set_title(bar, gtk_window_get_title(window));
}

void header_title_set_short(GtkHeaderBar *bar, const char *title)
{
    Titles *self = titles_of(bar);
    g_free(self->short_title);
    self->short_title = g_strdup(title);
}

void header_title_set_subtitle(GtkHeaderBar *bar, const char *subtitle)
{
    Titles *self = titles_of(bar);
    subtitle = subtitle && *subtitle ? subtitle : NULL;
    if (g_strcmp0(subtitle, self->whole_subtitle) == 0)
        return;
    g_free(self->whole_subtitle);
    self->whole_subtitle = g_strdup(subtitle);
    show_titles(self);
}

GtkWidget *header_title_overflow_new(GtkHeaderBar *bar)
{
    GtkWidget *label = widgets_new_centred_label(NULL, "detail");
    g_object_set(label, "no-show-all", TRUE, "margin", 4, "margin-bottom", 0, NULL);
    g_set_weak_pointer(&titles_of(bar)->overflow, label);
    return label;
}
