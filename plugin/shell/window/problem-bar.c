#include "plugin/shell/window/problem-bar.h"

#include <glib/gi18n.h>

#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/glyph.h"
#include "plugin/shell/window/widgets.h"

#define TEXT "parlour-problem"
#define NARROW "parlour-narrow"

GtkWidget *problem_bar_new(void)
{
    return g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "visible", TRUE,
                        NULL);
}

void problem_bar_allow_narrow(GtkWidget *bar)
{
    g_object_set_data(G_OBJECT(bar), NARROW, bar);
    g_autofree char *text = g_strdup(problem_bar_get_text(bar));
    problem_bar_show(bar, text);
}

static void dismiss(GtkWidget *bar)
{
    problem_bar_show(bar, NULL);
}

void problem_bar_show(GtkWidget *bar, const char *text)
{
    g_object_set_data_full(G_OBJECT(bar), TEXT, g_strdup(text), g_free);
    g_autoptr(GList) shown = gtk_container_get_children(GTK_CONTAINER(bar));
    if (shown)
        gtk_widget_destroy(shown->data);
    if (!text)
        return;

    GtkWidget *info = g_object_new(GTK_TYPE_INFO_BAR, "message-type", GTK_MESSAGE_WARNING, NULL);
    GtkBox *content = GTK_BOX(gtk_info_bar_get_content_area(GTK_INFO_BAR(info)));
    GtkWidget *label = widgets_new_label(text, NULL);
    /* Wrapped to a narrower width, the text would ask for a very tall window. */
    if (!g_object_get_data(G_OBJECT(bar), NARROW))
        g_object_set(label, "width-chars", 36, "max-width-chars", 36, NULL);
    gtk_box_pack_start(content, label, TRUE, TRUE, 0);
    GtkWidget *button = glyph_button_new(GLYPH_CLOSE, _("Dismiss"), NULL);
    gtk_widget_set_valign(button, GTK_ALIGN_START);
    gtk_button_set_relief(GTK_BUTTON(button), GTK_RELIEF_NONE);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(dismiss), bar);
    gtk_box_pack_end(content, button, FALSE, FALSE, 0);

    gtk_container_add(GTK_CONTAINER(bar), info);
    gtk_widget_show_all(info);
    announce(bar, text);
}

const char *problem_bar_get_text(GtkWidget *bar)
{
    return g_object_get_data(G_OBJECT(bar), TEXT);
}
