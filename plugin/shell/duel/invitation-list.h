/* The one window that all open invitations share. It never takes the keyboard. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/core/choices.h"

/* Returns the invitation's card, which follows the match and never releases it. The window goes
 * with its last card. */
GtkWidget *invitation_list_add(Match *match);
