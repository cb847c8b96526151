/* What the puzzle keeps between runs: unfinished games, the last settings and personal bests. */
#pragma once

#include "plugin/games/puzzle/rules/play.h"

/* Each album has its own file, so opening a picture never overwrites another's unfinished game. */
char *puzzle_store_game_path(const PuzzleAlbum *album);
/* The path of the unfinished game that was played last, or NULL. */
char *puzzle_store_latest_game(void);
/* NULL with no error if there is no such file. A damaged one is set aside. */
PuzzlePlay *puzzle_store_load_game(const char *path, guint32 seed, GError **error);
/* The same for a look only: a damaged file stays, to be reported when it is opened. */
PuzzlePlay *puzzle_store_peek_game(const char *path);
/* For a game that is under way. */
gboolean puzzle_store_save_game(const PuzzlePlay *play, GError **error);
gboolean puzzle_store_remove_game(const char *path, GError **error);

/* The album that was started last. NULL with no error if there is none. */
PuzzleAlbum *puzzle_store_load_last(GError **error);
gboolean puzzle_store_save_last(const PuzzleAlbum *album, GError **error);

/* The fewest moves and the shortest time, perhaps from different games. */
typedef struct {
    PuzzleRules rules;
    PuzzleScore score;
} PuzzleBest;

/* An array of PuzzleBest, by mode and size. */
GArray *puzzle_store_load_bests(GError **error);
/* Records a solved game. `before` gets the bests until now, or zeroes for a first game. */
gboolean puzzle_store_add_score(const PuzzleRules *rules, PuzzleScore score, PuzzleScore *before,
                                GError **error);
