/* Finds what does not fit in a window: the window itself on the screen, a widget in its parent, and
 * text in its place, be it a label's or drawn.
 *
 * Preloaded into a GTK program, it answers SIGUSR1 by looking at each window, and then prints
 * "Looked at N windows". */
#pragma once

#include <gtk/gtk.h>

void misfits_await_size(GtkWidget *window);
/* Waits for that, and prints a line "Misfit: SCENE: ..." for each fault. */
void misfits_print(GtkWidget *window, const char *scene);
/* Of GtkWidget: the windows and menus on show. */
GList *misfits_list_windows(void);
