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
gboolean puzzle_album_equal(const PuzzleAlbum *one, const PuzzleAlbum *other);
/* A copy in which each `fit` is settled as it was for the same puzzle of `played`. */
PuzzleAlbum *puzzle_album_fitted_like(const PuzzleAlbum *album, const PuzzleAlbum *played);
/* Gives the level a name like `wanted` that a file can hold and no other in the album has. */
void puzzle_album_name(const PuzzleAlbum *album, PuzzleLevel *level, const char *wanted);
/* Makes each puzzle lead to the next in the list, and drops what would no longer hold. */
void puzzle_album_chain(PuzzleAlbum *album);

/* Does what solving puzzle `index` does to a property. Returns the changed puzzle's index, or -1.
 */
int puzzle_album_set_property(PuzzleAlbum *album, int index);

/* A place on the way through an album: a puzzle, and the state that it is put into. */
typedef struct {
    int index;
    PuzzleState state;
} PuzzleStop;
#define PUZZLE_FIRST_STOP ((PuzzleStop){0, PUZZLE_BEG})

/* Does all that solving does, and moves on to the next stop. FALSE if there is none. */
gboolean puzzle_album_walk(PuzzleAlbum *album, PuzzleStop *stop);
/* An array of PuzzleStop in the order of play. One that loops goes some rounds beyond `step`, and
 * sets `endless`, which may be NULL. */
GArray *puzzle_album_route(const PuzzleAlbum *album, int step, gboolean *endless);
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
