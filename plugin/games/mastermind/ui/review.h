/* The review of a game that has ended: how far each guess narrowed it down, beside the hint. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/mastermind/rules/game.h"
#include "plugin/games/mastermind/ui/pegs.h"

/* It fills up row by row, as the hints are worked out on another thread. `heading` stands over the
 * guesses. */
GtkWidget *mastermind_review_table_new(const Mastermind *game, PegsStyle style, const char *heading,
                                       int peg_size);
/* A dialog with that table. Not yet shown. */
GtkWindow *mastermind_review_new(const Mastermind *game, PegsStyle style);
