/* A header bar whose window buttons are glyphs, laid out as the desktop asks. */
#pragma once

#include <gtk/gtk.h>

/* Makes it the window's title bar. A dialog's has a close button only. */
GtkHeaderBar *header_bar_install(GtkWindow *window, gboolean is_dialog);
