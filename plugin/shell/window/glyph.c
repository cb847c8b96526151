#include "plugin/shell/window/glyph.h"

#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/widgets.h"
#include "skins/outline.h"

#define SIZE 16

static const char *const outlines[] = {
    [GLYPH_MENU] = "M2 3 L14 3 M2 8 L14 8 M2 13 L14 13",
    [GLYPH_CLOSE] = "M5 5 L11 11 M11 5 L5 11",
    [GLYPH_MINIMISE] = "M5 11 L11 11",
    [GLYPH_MAXIMISE] = "M5 5 L11 5 L11 11 L5 11 Z",
    [GLYPH_NEW] = "M8 3 L8 13 M3 8 L13 8",
    [GLYPH_UNDO] = "M5 3 L2 6 L5 9 M2 6 L10 6 C15.3 6 15.3 14 10 14 L7 14",
    [GLYPH_REDO] = "M11 3 L14 6 L11 9 M14 6 L6 6 C0.7 6 0.7 14 6 14 L9 14",
    [GLYPH_HINT] =
        "M6 11 C6 9 3.5 8 3.5 5.5 C3.5 0 12.5 0 12.5 5.5 C12.5 8 10 9 10 11 Z M7 15 L9 15",
    [GLYPH_CHAT] = "M2 3 L14 3 L14 11 L8 11 L5 14 L5 11 L2 11 Z",
    [GLYPH_PICTURE] = "M1 2 L15 2 L15 14 L1 14 Z M2 13 L6 8 L11 13 O11 6 0.5",
    [GLYPH_FIRST] = "M4 3 L4 13 M12 3 L7 8 L12 13",
    [GLYPH_PREVIOUS] = "M10 3 L5 8 L10 13",
    [GLYPH_NEXT] = "M6 3 L11 8 L6 13",
    [GLYPH_LAST] = "M12 3 L12 13 M4 3 L9 8 L4 13",
};

static gboolean draw(GtkWidget *widget, cairo_t *cr, void *outline)
{
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    GdkRGBA colour;
    gtk_style_context_get_color(style, gtk_style_context_get_state(style), &colour);
    gdk_cairo_set_source_rgba(cr, &colour);
    cairo_set_line_width(cr, 2);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    outline_add(cr, outline);
    cairo_stroke(cr);
    return GDK_EVENT_PROPAGATE;
}

static GtkWidget *glyph_new(Glyph glyph)
{
    /* An empty box has no window, so clicks go to what is behind it. */
    GtkWidget *widget = g_object_new(GTK_TYPE_BOX, "visible", TRUE, "halign", GTK_ALIGN_CENTER,
                                     "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_set_size_request(widget, SIZE, SIZE);
    g_signal_connect(widget, "draw", G_CALLBACK(draw), (void *)outlines[glyph]);
    return widget;
}

GtkWidget *glyph_button_new(Glyph glyph, const char *name, const char *action)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "visible", TRUE, "tooltip-text", name,
                                     "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    widgets_styled(button, "image-button");
    gtk_container_add(GTK_CONTAINER(button), glyph_new(glyph));
    announce_set_name(button, name);
    if (action)
        gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    return button;
}
