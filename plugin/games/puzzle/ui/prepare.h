/* The slow work on pictures, done on another thread. A cancelled job never calls back. */
#pragma once

#include "plugin/games/puzzle/files/picture.h"

/* Either `error` is set, or the callee takes over `looks` and may keep a reference to `picture`. */
typedef void (*PuzzlePrepared)(GdkPixbuf *picture, PuzzleLikeness *likeness, const GError *error,
                               gpointer data);
/* `loaded` is the level's picture if the caller has it already, or else NULL. */
void puzzle_prepare(const PuzzleLevel *level, GdkPixbuf *loaded, GCancellable *cancellable,
                    PuzzlePrepared prepared, gpointer data);

typedef void (*PuzzleKept)(const char *path, const GError *error, gpointer data);
/* Gives pasted picture data a file among Parlour's own. */
void puzzle_prepare_pasted(GBytes *bytes, GCancellable *cancellable, PuzzleKept kept,
                           gpointer data);
