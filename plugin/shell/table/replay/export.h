/* Saving a game as a `.duel` file where the player chooses. */
#pragma once

#include <gtk/gtk.h>

#include "protocol/game/record.h"

/* Asks where, and shows any failure in the GameWindow. */
void export_record(GtkWindow *window, const Record *record);
