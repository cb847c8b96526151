#include "plugin/shell/window/dialog.h"

#include <glib/gi18n.h>

#include "plugin/shell/app/app.h"
#include "plugin/shell/window/header-bar.h"
#include "plugin/shell/window/keys.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

#define FREE_STANDING "parlour-free-standing"
#define QUESTION "parlour-question"

typedef struct {
    DialogAnswered answered;
    void *data;
} Asker;

void dialog_set_modal_for(GtkWindow *parent, gboolean modal)
{
    g_object_set_data(G_OBJECT(parent), FREE_STANDING, modal ? NULL : parent);
}

gboolean dialog_is_modal_for(GtkWindow *parent)
{
    return parent && !g_object_get_data(G_OBJECT(parent), FREE_STANDING);
}

void dialog_present(GtkWindow *dialog, GtkWindow *parent)
{
    if (!gtk_widget_get_visible(GTK_WIDGET(dialog))) {
        gboolean modal = dialog_is_modal_for(parent);
        gtk_window_set_modal(dialog, modal);
        gtk_window_set_transient_for(dialog, modal ? parent : NULL);
        gtk_window_set_skip_taskbar_hint(dialog, modal);
        gtk_window_set_type_hint(dialog,
                                 modal ? GDK_WINDOW_TYPE_HINT_DIALOG : GDK_WINDOW_TYPE_HINT_NORMAL);
        if (modal)
            gtk_window_set_position(dialog, GTK_WIN_POS_CENTER_ON_PARENT);
        if (parent)
            g_signal_connect_object(parent, "destroy", G_CALLBACK(gtk_widget_destroy), dialog,
                                    G_CONNECT_SWAPPED);
        g_signal_connect_after(dialog, "key-press-event", G_CALLBACK(keys_activate), NULL);
        screen_fit_window(dialog);
        app_add_window(dialog);
    }
    gtk_window_present(dialog);
}

static void responded(GtkWidget *dialog, int response, void *data)
{
    Asker asker = *(Asker *)data;
    gtk_widget_destroy(dialog);
    if (asker.answered)
        asker.answered(response < 0 ? DIALOG_CANCEL : (DialogAnswer)response, asker.data);
}

static void free_asker(void *asker, GClosure *closure)
{
    g_free(asker);
}

static GtkWidget *message_new(const char *heading, const char *text, Asker asker)
{
    GtkWidget *dialog =
        gtk_message_dialog_new(NULL, 0, GTK_MESSAGE_OTHER, GTK_BUTTONS_NONE, "%s", heading);
    if (text)
        gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", text);
    /* A blank strip, or some window managers put an empty title bar of their own style here. */
    if (!gtk_window_get_titlebar(GTK_WINDOW(dialog)))
        gtk_window_set_titlebar(GTK_WINDOW(dialog), g_object_new(GTK_TYPE_BOX, "height-request", 16,
                                                                 "visible", TRUE, NULL));
    atk_object_set_role(gtk_widget_get_accessible(dialog), ATK_ROLE_ALERT);
    atk_object_set_name(gtk_widget_get_accessible(dialog), heading);
    g_signal_connect_data(dialog, "response", G_CALLBACK(responded),
                          g_memdup2(&asker, sizeof asker), free_asker, G_CONNECT_DEFAULT);
    return dialog;
}

static void dismiss(void *dialog)
{
    gtk_widget_destroy(dialog);
    g_object_unref(dialog);
}

GtkWidget *dialog_ask(GtkWindow *parent, const DialogQuestion *question, DialogAnswered answered,
                      void *data)
{
    GtkWidget *widget = message_new(question->heading, question->text, (Asker){answered, data});
    GtkDialog *dialog = GTK_DIALOG(widget);
    GtkWidget *cancel = gtk_dialog_add_button(
        dialog, question->cancel ? question->cancel : _("_Cancel"), DIALOG_CANCEL);
    if (question->other)
        gtk_dialog_add_button(dialog, question->other, DIALOG_OTHER);
    GtkWidget *accept = gtk_dialog_add_button(dialog, question->accept, DIALOG_ACCEPT);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(gtk_widget_get_parent(accept)),
                                   screen_row_orientation());
    widgets_styled(accept, question->destructive ? "destructive-action" : "suggested-action");
    gtk_widget_grab_default(question->destructive ? cancel : accept);
    gtk_widget_grab_focus(question->destructive ? cancel : accept);

    if (parent)
        g_object_set_data_full(G_OBJECT(parent), QUESTION, g_object_ref(dialog), dismiss);
    dialog_present(GTK_WINDOW(dialog), parent);
    return widget;
}

GtkWidget *dialog_tell(GtkWindow *parent, const char *heading, const char *text)
{
    GtkWidget *dialog = message_new(heading, text, (Asker){0});
    gtk_widget_grab_default(gtk_dialog_add_button(GTK_DIALOG(dialog), _("_OK"), DIALOG_CANCEL));
    dialog_present(GTK_WINDOW(dialog), parent);
    return dialog;
}

static gboolean close_by_key(GtkWindow *dialog)
{
    gtk_window_close(dialog);
    return GDK_EVENT_STOP;
}

static gboolean quit_by_key(void)
{
    app_close_windows();
    return GDK_EVENT_STOP;
}

void dialog_adopt(GtkWindow *window)
{
    atk_object_set_role(gtk_widget_get_accessible(GTK_WIDGET(window)), ATK_ROLE_DIALOG);
    g_autoptr(GtkAccelGroup) keys = gtk_accel_group_new();
    gtk_accel_group_connect(keys, GDK_KEY_Escape, 0, 0,
                            g_cclosure_new_swap(G_CALLBACK(close_by_key), window, NULL));
    gtk_accel_group_connect(keys, GDK_KEY_w, GDK_CONTROL_MASK, 0,
                            g_cclosure_new_swap(G_CALLBACK(close_by_key), window, NULL));
    gtk_accel_group_connect(keys, GDK_KEY_q, GDK_CONTROL_MASK, 0,
                            g_cclosure_new(G_CALLBACK(quit_by_key), NULL, NULL));
    gtk_window_add_accel_group(window, keys);
}

GtkWindow *dialog_new(const char *title, GtkWidget *content)
{
    GtkWindow *dialog = g_object_new(GTK_TYPE_WINDOW, "title", title, NULL);
    header_bar_install(dialog, TRUE);
    dialog_adopt(dialog);
    gtk_container_add(GTK_CONTAINER(dialog), content);
    gtk_widget_show_all(content);
    return dialog;
}
