/* Dialogs that ask for a few lines of text, or for a yes. None of them blocks. */
#pragma once

#include <gtk/gtk.h>

#define FORM_MAX_FIELDS 3

typedef struct {
    const char *label;
    const char *hint;
    const char *text;
    gboolean secret;
} FormField;

/* `values` has one string a field. After FALSE the dialog stays open and shows the error. */
typedef gboolean (*FormSubmitFunc)(const char *const *values, const char *subject, void *data,
                                   GError **error);

typedef struct {
    const char *title;
    const char *button;
    FormField fields[FORM_MAX_FIELDS]; /* up to the first without a label */
    const char *advice;                /* under the fields, or NULL */
    FormSubmitFunc submit;
    const char *subject; /* what the form is about, for `submit`; or NULL */
} Form;

void form_show(GtkWindow *parent, const Form *form, void *data);
void form_tell(GtkWindow *parent, const char *heading, const char *text);
/* Activates `action` of the parent window, as in "win.name", with `target` if they agree. */
void form_confirm(GtkWindow *parent, const char *question, const char *explanation,
                  const char *button, const char *action, GVariant *target);
