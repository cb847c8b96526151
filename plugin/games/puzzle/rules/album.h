/* The puzzles of one .puzzle file, and that file's text. Opens no file. */
#pragma once

#include "plugin/games/puzzle/rules/level.h"

#define PUZZLE_ALBUM_VERSION "1"
#define PUZZLE_ALBUM_MAX_LEVELS 500
#define PUZZLE_ALBUM_MAX_BYTES (1 << 20)

/* A GPtrArray of PuzzleLevel, never empty. */
typedef GPtrArray PuzzleAlbum;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PuzzleAlbum, g_ptr_array_unref)

/* Takes over `first`. */
PuzzleAlbum *puzzle_album_new(PuzzleLevel *first);
PuzzleAlbum *puzzle_album_copy(const PuzzleAlbum *album);
/* The index of the puzzle with this name in any letter case, or -1. */
int puzzle_album_find(const PuzzleAlbum *album, const char *name);

/* Does what solving puzzle `index` does to a property. Returns the changed puzzle's index, or -1.
 */
int puzzle_album_set_property(PuzzleAlbum *album, int index);
/* Plays the album through in thought, and fails if a property would leave a puzzle with no move.
 * `culprit` is the puzzle that sets it. */
gboolean puzzle_album_check_chain(const PuzzleAlbum *album, int *culprit, GError **error);

/* Turns a `res` as typed into a PuzzleLevel's picture, or says why there is none. */
typedef char *(*PuzzleFindPicture)(const char *typed, gpointer data, GError **error);

/* Errors name the line. With no `find_picture`, pictures are taken as they stand. */
PuzzleAlbum *puzzle_album_read(const char *text, PuzzleFindPicture find_picture, gpointer data,
                               GError **error);
/* Holds an album that was edited in memory to all that is asked of a file, and returns a copy. */
PuzzleAlbum *puzzle_album_reread(const PuzzleAlbum *album, PuzzleFindPicture find_picture,
                                 gpointer data, GError **error);
/* Every key of every puzzle, as a file that reads back to the same album. */
char *puzzle_album_write(const PuzzleAlbum *album);
