#include "plugin/shell/window/header-bar.h"

#include <glib/gi18n.h>
#include <string.h>

#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/window/glyph.h"
#include "plugin/shell/window/header-title.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

static void toggle_maximised(GtkWindow *window)
{
    if (gtk_window_is_maximized(window))
        gtk_window_unmaximize(window);
    else
        gtk_window_maximize(window);
}

static const struct {
    const char *id; /* in the desktop's layout, and as a style class */
    const char *name;
    Glyph glyph;
    void (*act)(GtkWindow *window);
} controls[] = {
    {"close", N_("Close"), GLYPH_CLOSE, gtk_window_close},
    {"minimize", N_("Minimise"), GLYPH_MINIMISE, gtk_window_iconify},
    {"maximize", N_("Maximise"), GLYPH_MAXIMISE, toggle_maximised},
};

/* `side` is one half of a layout such as "menu:minimize,maximize,close". */
static GtkWidget *controls_new(GtkWindow *window, const char *side, gboolean is_dialog)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    gsize offered = is_dialog || screen_is_narrow() ? 1 : G_N_ELEMENTS(controls);
    g_auto(GStrv) ids = g_strsplit(side, ",", -1);
    for (char **id = ids; *id; id++) {
        for (gsize i = 0; i < offered; i++) {
            if (!g_str_equal(*id, controls[i].id))
                continue;
            GtkWidget *button = glyph_button_new(controls[i].glyph, _(controls[i].name), NULL);
            widgets_styled(button, "titlebutton");
            widgets_styled(button, controls[i].id);
            gtk_widget_set_can_focus(button, FALSE);
            g_signal_connect_swapped(button, "clicked", G_CALLBACK(controls[i].act), window);
            gtk_container_add(GTK_CONTAINER(box), button);
            if (controls[i].act == toggle_maximised)
                g_object_bind_property(window, "resizable", button, "visible",
                                       G_BINDING_SYNC_CREATE);
            gtk_widget_show(box);
        }
    }
    gtk_widget_set_no_show_all(box, TRUE);
    return box;
}

GtkHeaderBar *header_bar_install(GtkWindow *window, gboolean is_dialog)
{
    GtkHeaderBar *bar = g_object_new(GTK_TYPE_HEADER_BAR, "visible", TRUE, "has-subtitle", FALSE,
                                     "spacing", 4, NULL);
    g_autofree char *layout = NULL;
    g_object_get(gtk_settings_get_default(), "gtk-decoration-layout", &layout, NULL);
    g_auto(GStrv) sides = g_strsplit(layout && *layout ? layout : ":close", ":", 2);
    gtk_header_bar_pack_start(bar, controls_new(window, sides[0], is_dialog));
    if (sides[1])
        gtk_header_bar_pack_end(bar, controls_new(window, sides[1], is_dialog));

    widgets_styled(GTK_WIDGET(window), "parlour");
    if (screen_is_narrow())
        theme_add_css(".parlour button.text-button { padding-left: 6px; padding-right: 6px; }");
    header_title_install(bar, window);
    gtk_window_set_titlebar(window, GTK_WIDGET(bar));
    return bar;
}
