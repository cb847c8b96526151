/* The New Puzzle dialog: a picture, the rules and a difficulty. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/puzzle/rules/level.h"

/* `level` is NULL for the built-in album. */
typedef void (*PuzzleChosen)(const PuzzleLevel *level, gpointer data);

/* Starts from `model`, and keeps those of its settings that it does not ask for. */
GtkWindow *puzzle_chooser_new(const PuzzleLevel *model, PuzzleChosen chosen, gpointer data);
