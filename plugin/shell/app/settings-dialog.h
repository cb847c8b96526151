/* The settings, of which a process has one window. Every change applies at once. */
#pragma once

#include <gtk/gtk.h>

void settings_dialog_present(void);
