/* The Puzzle Settings dialog, which has every key of every puzzle in an album. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/puzzle/rules/album.h"

typedef void (*PuzzleEdited)(const PuzzleAlbum *album, gpointer data);

/* Opens at puzzle `index`. Only an album that a file could hold is handed back. */
GtkWindow *puzzle_editor_new(const PuzzleAlbum *album, int index, PuzzleEdited edited,
                             gpointer data);
