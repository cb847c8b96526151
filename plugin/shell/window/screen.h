/* Fitting windows to a phone or a netbook. */
#pragma once

#include <gtk/gtk.h>

/* Whether the widest monitor is too narrow for things that usually stand side by side. */
gboolean screen_is_narrow(void);
/* Across, or down on a narrow screen. */
GtkOrientation screen_row_orientation(void);
/* A box that goes across where its children have room for that, and otherwise down. It follows its
 * own width, so it is for a window that can be resized. */
GtkWidget *screen_row_new(int spacing);
/* A width to request: this one, or none on a narrow screen. */
int screen_usual_width(int width);
/* On a narrow screen, wraps each label in this widget of GTK's making, such as a menu. */
void screen_wrap_labels(GtkWidget *widget);
/* Cuts the window's default size down to the screen. */
void screen_fit_window(GtkWindow *window);
/* For a dialog's content: as high as that is, but scrolling where the screen is lower. */
GtkWidget *screen_scroller_new(GtkWidget *content);
