/* The buttons of the home window's rows. */
#pragma once

#include "plugin/shell/home/home-entries.h"

/* NULL for an entry with no action. */
GtkWidget *home_action_button_new(HomeEntry *entry);
