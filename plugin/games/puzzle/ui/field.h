/* The widget that edits one key. Values go in and out as the text of a .puzzle file. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/puzzle/rules/album.h"

typedef struct {
    const char *page; /* the title of the page that starts here, or NULL */
    const char *key;
    const char *label;
} PuzzleFieldRow;

/* What the player calls each key, in the dialog's order. Text is marked with N_(). */
extern const PuzzleFieldRow puzzle_field_rows[PUZZLE_N_KEYS];

GtkWidget *puzzle_field_new(const PuzzleKey *key);
/* `album` supplies the names of puzzles to choose from. */
void puzzle_field_set(GtkWidget *field, const PuzzleKey *key, const char *value,
                      const PuzzleAlbum *album);
char *puzzle_field_get(GtkWidget *field);
