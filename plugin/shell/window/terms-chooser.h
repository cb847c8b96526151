/* A duel's field, clock and series, each a row of buttons. What the player chooses in any of these
 * becomes the terms of the next challenge. */
#pragma once

#include <gtk/gtk.h>

#include "protocol/game/terms.h"

typedef void (*TermsChosen)(const GameTerms *terms, void *data);

/* With no `chosen` it shows the last terms used, and follows them. Otherwise it shows what
 * terms_chooser_show() is given. */
GtkWidget *terms_chooser_new(TermsChosen chosen, void *data);
void terms_chooser_show(GtkWidget *chooser, const GameTerms *terms);
