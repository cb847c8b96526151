/* The slow work on pictures, done on another thread. A cancelled job never calls back. */
#pragma once

#include "plugin/games/puzzle/files/picture.h"
#include "plugin/games/puzzle/rules/play.h"

/* Either `error` is set, or the callee takes over `likeness` and may keep a reference to `picture`.
 */
typedef void (*PuzzlePrepared)(GdkPixbuf *picture, PuzzleLikeness *likeness, const GError *error,
                               gpointer data);
/* For the play's current puzzle. */
void puzzle_prepare(const PuzzlePlay *play, GCancellable *cancellable, PuzzlePrepared prepared,
                    gpointer data);
/* A picture alone, with no likeness, and no wider or higher than `side`. */
void puzzle_prepare_picture(const char *picture, int side, GCancellable *cancellable,
                            PuzzlePrepared prepared, gpointer data);

typedef void (*PuzzleKept)(const char *path, const GError *error, gpointer data);
/* Gives pasted picture data a file among Parlour's own. */
void puzzle_prepare_pasted(GBytes *bytes, GCancellable *cancellable, PuzzleKept kept,
                           gpointer data);
