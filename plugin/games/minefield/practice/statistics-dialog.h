#pragma once

#include <gtk/gtk.h>

/* The results of practice, by field and level. */
void statistics_dialog_present(GtkWindow *parent);
