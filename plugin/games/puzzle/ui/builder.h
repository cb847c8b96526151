/* The Album dialog: adding pictures, taking them out, and putting them in order. */
#pragma once

#include "plugin/games/puzzle/ui/editor.h"

/* New pictures get the settings of puzzle `index`. */
GtkWindow *puzzle_builder_new(const PuzzleAlbum *album, int index, PuzzleEdited edited,
                              gpointer data);
