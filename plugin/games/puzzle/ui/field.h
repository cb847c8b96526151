/* The widget that edits one key. Values go in and out as the text of a .puzzle file. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/puzzle/rules/album.h"

GtkWidget *puzzle_field_new(const PuzzleKey *key);
/* `album` supplies the names of puzzles to choose from. */
void puzzle_field_set(GtkWidget *field, const PuzzleKey *key, const char *value,
                      const PuzzleAlbum *album);
char *puzzle_field_get(GtkWidget *field);
