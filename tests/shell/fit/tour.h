/* Going from window to window, and looking at each for misfits. */
#pragma once

#include <gtk/gtk.h>

/* Waits for a window that it has not given before. */
GtkWidget *tour_next_window(void);
/* At the window as it is now, and at each of its tabs and popovers. */
void tour_look(GtkWidget *window, const char *scene);
/* At the next window, which it then closes. */
void tour_visit(const char *scene);
/* `action` is as in "level::easy". */
void tour_activate(GtkWidget *window, const char *action);
/* Visits what each of these actions opens. They are separated by spaces. */
void tour_visit_dialogs(GtkWidget *window, const char *scene, const char *actions);
void tour_press(GtkWidget *window, const char *label);
void tour_close_all(void);
