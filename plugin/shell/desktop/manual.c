#include "plugin/shell/desktop/manual.h"

#include <glib/gi18n.h>

#include "base/installed.h"
#include "config.h"

static void show_failure(GtkWindow *parent, const char *path, const GError *error)
{
    GtkWidget *dialog =
        gtk_message_dialog_new(parent, GTK_DIALOG_DESTROY_WITH_PARENT, GTK_MESSAGE_ERROR,
                               GTK_BUTTONS_CLOSE, _("No browser could open %s"), path);
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", error->message);
    g_signal_connect(dialog, "response", G_CALLBACK(gtk_widget_destroy), NULL);
    gtk_window_present(GTK_WINDOW(dialog));
}

void manual_open(GtkWindow *parent, const char *page)
{
    g_autofree char *folder = installed_find(PARLOUR_DATADIR "/parlour/manual", "docs/manual");
    g_autofree char *path = g_strdup_printf("%s/players/%s.html", folder, page);
    g_autoptr(GError) error = NULL;
    g_autofree char *uri = g_filename_to_uri(path, NULL, &error);
    /* Not gtk_show_uri_on_window(), which reports success even with no browser. */
    g_autoptr(GdkAppLaunchContext) context =
        gdk_display_get_app_launch_context(gtk_widget_get_display(GTK_WIDGET(parent)));
    gdk_app_launch_context_set_timestamp(context, gtk_get_current_event_time());
    if (!uri || !g_app_info_launch_default_for_uri(uri, G_APP_LAUNCH_CONTEXT(context), &error))
        show_failure(parent, path, error);
}
