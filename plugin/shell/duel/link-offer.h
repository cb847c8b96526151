/* The part of a challenge's window that offers Send a Link, and asks once through which bot. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/core/choices.h"

/* It shows and hides itself. `settle_terms` comes just before the link is asked for. */
GtkWidget *link_offer_new(Match *match, void (*settle_terms)(void *data), void *data);
