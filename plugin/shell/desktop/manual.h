/* The installed manual, which is made from docs/ and read in the player's browser. */
#pragma once

#include <gtk/gtk.h>

/* Opens docs/players/PAGE.md, or tells the player where it is if no browser can. */
void manual_open(GtkWindow *parent, const char *page);
