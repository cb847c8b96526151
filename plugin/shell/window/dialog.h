/* Dialogs that never block: answers come by callback. All text is plain, not markup. */
#pragma once

#include <gtk/gtk.h>

typedef enum {
    DIALOG_CANCEL,
    DIALOG_ACCEPT,
    DIALOG_OTHER,
} DialogAnswer;

typedef struct {
    const char *heading;
    const char *text;     /* may be NULL */
    const char *accept;   /* a button's label, with a mnemonic */
    const char *other;    /* a third button, or NULL */
    const char *cancel;   /* NULL for "Cancel" */
    gboolean destructive; /* then Enter cancels, where otherwise it accepts */
} DialogQuestion;

typedef void (*DialogAnswered)(DialogAnswer answer, void *data);

/* A parent has one question at a time: a new one replaces the last. There is no answer if the
 * returned dialog is replaced, destroyed, or goes with its parent. `parent` may be NULL. */
GtkWidget *dialog_ask(GtkWindow *parent, const DialogQuestion *question, DialogAnswered answered,
                      void *data);
GtkWidget *dialog_tell(GtkWindow *parent, const char *heading, const char *text);

/* A window with a header bar and this content, which Escape closes. Not yet shown. */
GtkWindow *dialog_new(const char *title, GtkWidget *content);
/* Gives a window made elsewhere a dialog's role and its keys to close. */
void dialog_adopt(GtkWindow *window);
/* Shows any dialog the way that its parent prefers. It is destroyed with the parent. */
void dialog_present(GtkWindow *dialog, GtkWindow *parent);
/* Whether this window's dialogs are modal, as they are at first, or free-standing windows. */
void dialog_set_modal_for(GtkWindow *parent, gboolean modal);
gboolean dialog_is_modal_for(GtkWindow *parent);
