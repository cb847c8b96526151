#pragma once

#include <gtk/gtk.h>

#include "protocol/game/rules.h"

/* The results of practice, by field and level. */
void statistics_dialog_present(GtkWindow *parent, const Rules *rules);
