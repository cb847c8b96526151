/* Speaking to screen readers. */
#pragma once

#include <gtk/gtk.h>

/* Has the sentence spoken, without moving the focus. `widget` is a GameWindow or is inside one.
 * Over AT-SPI it is the new name of the window's object with the role "notification". */
void announce(GtkWidget *widget, const char *text);

/* Sets what a screen reader calls the widget. */
void announce_set_name(GtkWidget *widget, const char *name);

/* An unseen widget that a window needs somewhere inside it for announce(). A GameWindow has one. */
GtkWidget *announce_speaker_new(GtkWindow *window);
