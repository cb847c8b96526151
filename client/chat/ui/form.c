#include "client/chat/ui/form.h"

#include <glib/gi18n.h>

#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

typedef struct {
    GtkEntry *entries[FORM_MAX_FIELDS];
    GtkWidget *mistake;
    FormSubmitFunc submit;
    char *subject;
    void *data;
} OpenForm;

static void open_form_free(void *data, GClosure *closure)
{
    OpenForm *form = data;
    g_free(form->subject);
    g_free(form);
}

static void on_response(GtkWidget *dialog, int response, OpenForm *form)
{
    const char *values[FORM_MAX_FIELDS] = {NULL};
    for (int i = 0; i < FORM_MAX_FIELDS && form->entries[i]; i++)
        values[i] = gtk_entry_get_text(form->entries[i]);
    g_autoptr(GError) error = NULL;
    if (response != GTK_RESPONSE_OK || form->submit(values, form->subject, form->data, &error)) {
        gtk_widget_destroy(dialog);
        return;
    }
    gtk_label_set_text(GTK_LABEL(form->mistake), error->message);
    gtk_widget_show(form->mistake);
    gtk_widget_grab_focus(GTK_WIDGET(form->entries[0]));
}

void form_show(GtkWindow *parent, const Form *form, void *data)
{
    /* A narrow header bar has no room for a title between two buttons. */
    GtkDialogFlags header = screen_is_narrow() ? 0 : GTK_DIALOG_USE_HEADER_BAR;
    GtkWidget *dialog = gtk_dialog_new_with_buttons(
        form->title, parent, GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT | header,
        _("_Cancel"), GTK_RESPONSE_CANCEL, form->button, GTK_RESPONSE_OK, NULL);
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_OK);
    gtk_window_set_resizable(GTK_WINDOW(dialog), FALSE);

    OpenForm *open = g_new0(OpenForm, 1);
    open->submit = form->submit;
    open->subject = g_strdup(form->subject);
    open->data = data;
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "margin", WIDGETS_MARGIN + WIDGETS_GAP, NULL);
    int row = 0;
    for (; row < FORM_MAX_FIELDS && form->fields[row].label; row++) {
        const FormField *field = &form->fields[row];
        open->entries[row] = widgets_add_field(grid, row, field->label, field->hint);
        gtk_entry_set_text(open->entries[row], field->text ? field->text : "");
        if (field->secret)
            widgets_hide_typing(open->entries[row]);
    }
    if (form->advice)
        gtk_grid_attach(grid, widgets_styled(widgets_new_paragraph(form->advice), "detail"), 0,
                        row++, 2, 1);
    open->mistake = widgets_styled(widgets_new_paragraph(""), "error");
    gtk_widget_set_no_show_all(open->mistake, TRUE);
    gtk_grid_attach(grid, open->mistake, 0, row, 2, 1);
    gtk_container_add(GTK_CONTAINER(gtk_dialog_get_content_area(GTK_DIALOG(dialog))),
                      GTK_WIDGET(grid));
    g_signal_connect_data(dialog, "response", G_CALLBACK(on_response), open, open_form_free, 0);
    gtk_widget_show_all(dialog);
}

static void on_answer(GtkWidget *dialog, int response, const char *action)
{
    if (response == GTK_RESPONSE_ACCEPT) {
        g_auto(GStrv) parts = g_strsplit(action, ".", 2);
        GtkWidget *parent = GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(dialog)));
        g_action_group_activate_action(gtk_widget_get_action_group(parent, parts[0]), parts[1],
                                       g_object_get_data(G_OBJECT(dialog), "target"));
    }
    gtk_widget_destroy(dialog);
}

static GtkWidget *message_new(GtkWindow *parent, GtkMessageType type, GtkButtonsType buttons,
                              const char *heading, const char *text)
{
    GtkWidget *dialog = gtk_message_dialog_new(
        parent, GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, type, buttons, "%s", heading);
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", text);
    screen_wrap_labels(gtk_message_dialog_get_message_area(GTK_MESSAGE_DIALOG(dialog)));
    return dialog;
}

void form_tell(GtkWindow *parent, const char *heading, const char *text)
{
    GtkWidget *dialog = message_new(parent, GTK_MESSAGE_INFO, GTK_BUTTONS_CLOSE, heading, text);
    g_signal_connect(dialog, "response", G_CALLBACK(gtk_widget_destroy), NULL);
    gtk_widget_show(dialog);
}

void form_confirm(GtkWindow *parent, const char *question, const char *explanation,
                  const char *button, const char *action, GVariant *target)
{
    GtkWidget *dialog =
        message_new(parent, GTK_MESSAGE_QUESTION, GTK_BUTTONS_CANCEL, question, explanation);
    widgets_styled(gtk_dialog_add_button(GTK_DIALOG(dialog), button, GTK_RESPONSE_ACCEPT),
                   GTK_STYLE_CLASS_DESTRUCTIVE_ACTION);
    if (target)
        g_object_set_data_full(G_OBJECT(dialog), "target", g_variant_ref_sink(target),
                               (GDestroyNotify)g_variant_unref);
    g_signal_connect(dialog, "response", G_CALLBACK(on_answer), (void *)g_intern_string(action));
    gtk_widget_show(dialog);
}
