/* The title and subtitle in a header bar, which are never cut short for want of width. */
#pragma once

#include <gtk/gtk.h>

/* From now on the bar shows the window's title. */
void header_title_install(GtkHeaderBar *bar, GtkWindow *window);
/* What stands in for a title that does not fit. If this does not either, none is shown. */
void header_title_set_short(GtkHeaderBar *bar, const char *title);
/* May be NULL. */
void header_title_set_subtitle(GtkHeaderBar *bar, const char *subtitle);
/* A label to put under the bar. It takes a subtitle that does not fit, and is otherwise hidden. */
GtkWidget *header_title_overflow_new(GtkHeaderBar *bar);
