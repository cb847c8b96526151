/* A duel's game, field, clock and series, each a row of buttons. What the player chooses in any of
 * these becomes the terms of the next challenge. */
#pragma once

#include <gtk/gtk.h>

#include "protocol/game/terms.h"

typedef void (*TermsChosen)(const GameTerms *terms, void *data);

/* With no `chosen` it offers every game, shows last_terms_get(), and follows that. Otherwise it
 * shows what terms_chooser_show() is given, and keeps to that game. */
GtkWidget *terms_chooser_new(TermsChosen chosen, void *data);
/* One that follows the last terms used, and keeps to this game. */
GtkWidget *terms_chooser_new_in(const Rules *rules);
void terms_chooser_show(GtkWidget *chooser, const GameTerms *terms);
/* Whether the player has pressed a field here, even the one that was chosen already. */
gboolean terms_chooser_has_picked_field(GtkWidget *chooser);
