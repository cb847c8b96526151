/* The New Puzzle dialog: a picture, the rules and a difficulty. */
#pragma once

#include "plugin/games/puzzle/ui/window.h"

/* Starts from the player's own settings, and keeps those that it does not ask for. */
GtkWindow *puzzle_chooser_new(PuzzleWindow *window);
