/* .puzzle files on disk, and finding the pictures that they name. */
#pragma once

#include "plugin/games/puzzle/rules/album.h"

/* Whether a file of this name is read as an album rather than as a picture. */
gboolean puzzle_album_file_is_album(const char *path);
/* Errors name the file. */
PuzzleAlbum *puzzle_album_file_load(const char *path, GError **error);
/* The pictures among `paths`, which ends with NULL, and those in its folders in the order of their
 * names. More than `room` are refused. */
GStrv puzzle_album_file_list(const char *const *paths, guint room, GError **error);
/* One .puzzle file; or such pictures, as puzzles like `model`. */
PuzzleAlbum *puzzle_album_file_open(const char *const *paths, const PuzzleLevel *model,
                                    GError **error);
/* For a picture that has been moved. Its missing neighbours are looked for beside it. */
void puzzle_album_file_follow(PuzzleAlbum *album, const char *from, const char *to);
/* Pictures in the file's folder or below are written relative to it. */
gboolean puzzle_album_file_save(const PuzzleAlbum *album, const char *path, GError **error);
/* The album that comes with Parlour. */
PuzzleAlbum *puzzle_album_file_builtin(void);

/* A PuzzleFindPicture, whose data is the folder that relative names start from. */
char *puzzle_album_file_find_picture(const char *typed, gpointer folder, GError **error);
