/* A place for a sentence about something that went wrong. It takes no room until then. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *problem_bar_new(void);
/* For a bar whose height does not count towards its window's. */
void problem_bar_allow_narrow(GtkWidget *bar);
/* Shows and announces plain text until the player dismisses it. NULL takes it away. */
void problem_bar_show(GtkWidget *bar, const char *text);
/* The text on show, or NULL. */
const char *problem_bar_get_text(GtkWidget *bar);
