/* Orca speaks a notification when it begins to show, in every version and wherever the focus is.
 * ATK's "announcement" signal would be plainer, but Debian 12's Orca does not listen for it. */
#include "plugin/shell/desktop/announce.h"

#define SPEAKER "parlour-speaker"
#define PENDING "parlour-pending"

GtkWidget *announce_speaker_new(GtkWindow *window)
{
    GtkWidget *speaker = g_object_new(GTK_TYPE_BOX, "visible", TRUE, NULL);
    atk_object_set_role(gtk_widget_get_accessible(speaker), ATK_ROLE_NOTIFICATION);
    g_object_set_data_full(G_OBJECT(window), SPEAKER, g_object_ref(speaker), g_object_unref);
    return speaker;
}

static void speak(void *data)
{
    g_autoptr(GtkWidget) speaker = data;
    g_object_set_data(data, PENDING, NULL);
    if (gtk_widget_get_mapped(speaker))
        atk_object_notify_state_change(gtk_widget_get_accessible(speaker), ATK_STATE_SHOWING, TRUE);
}

void announce(GtkWidget *widget, const char *text)
{
    GtkWidget *speaker = g_object_get_data(G_OBJECT(gtk_widget_get_toplevel(widget)), SPEAKER);
    if (!speaker)
        return;
    /* Sentences that come together are spoken together, or the last would silence the others. */
    const char *pending = g_object_get_data(G_OBJECT(speaker), PENDING);
    char *speech = pending ? g_strjoin(" ", pending, text, NULL) : g_strdup(text);
    if (!pending)
        g_idle_add_once(speak, g_object_ref(speaker));
    g_object_set_data_full(G_OBJECT(speaker), PENDING, speech, g_free);
    announce_set_name(speaker, speech);
}

void announce_set_name(GtkWidget *widget, const char *name)
{
    AtkObject *accessible = gtk_widget_get_accessible(widget);
    /* ATK tells nobody of an object's first name. */
    gboolean is_first = !accessible->name;
    atk_object_set_name(accessible, name);
    if (is_first)
        g_object_notify(G_OBJECT(accessible), "accessible-name");
}
