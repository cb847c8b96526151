/* The review of a game that has ended: how far each guess narrowed it down, beside the hint. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/mastermind/rules/game.h"
#include "plugin/games/mastermind/ui/pegs.h"

/* Not yet shown. It fills up row by row, as the hints are worked out on another thread. */
GtkWindow *mastermind_review_new(const Mastermind *game, PegsStyle style);
