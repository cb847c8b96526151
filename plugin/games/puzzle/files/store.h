/* What the puzzle keeps between runs: unfinished games and the last settings. */
#pragma once

#include "base/save-slot.h"
#include "plugin/games/puzzle/rules/play.h"

/* The family of save slots. */
#define PUZZLE_STORE_GAMES "puzzle-game"

SaveSlot *puzzle_store_claim_empty(const PuzzleAlbum *album);
/* NULL with no error if there is no such file. A damaged one is set aside. */
PuzzlePlay *puzzle_store_load_game(const char *path, guint32 seed, GError **error);
/* The same for a look only: a damaged file stays, to be reported when it is opened. */
PuzzlePlay *puzzle_store_peek_game(const char *path);
/* The unfinished game of this album, or of an earlier state of its file or folder, unless another
 * window has it; or NULL. `slot` gets its slot, or NULL if the puzzle that was being played has
 * changed: then the game comes with a new shuffle, and the old one stays saved. */
PuzzlePlay *puzzle_store_find_game(const PuzzleAlbum *album, const char *origin, SaveSlot **slot,
                                   GError **error);
/* For a game that is under way. */
gboolean puzzle_store_save_game(const char *path, const PuzzlePlay *play, GError **error);
gboolean puzzle_store_remove_game(const char *path, GError **error);

/* The album that was started last. NULL with no error if there is none. */
PuzzleAlbum *puzzle_store_load_last(GError **error);
gboolean puzzle_store_save_last(const PuzzleAlbum *album, GError **error);

/* Values that the bests hold too. */
gboolean puzzle_store_read_count(GKeyFile *file, const char *group, const char *key, gint64 *count);
gboolean puzzle_store_read_rules(GKeyFile *file, const char *group, PuzzleRules *rules);
void puzzle_store_write_rules(GKeyFile *file, const char *group, const PuzzleRules *rules);
