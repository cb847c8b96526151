/* Unfinished practice games and the results of past ones, on disk. See docs/minefield.md. */
#pragma once

#include "plugin/games/minefield/engine/opponent.h"
#include "protocol/game/record.h"

/* The family of save slots. */
#define PRACTICE_SAVED_GAMES "minefield-autosave"

typedef struct {
    OpponentLevel level;
    FieldShape shape;
} PracticeTerms;

/* A practice game is dealt as a duel is, with both chains in one hand. A plain value. */
typedef struct {
    PracticeTerms terms;
    Player me;
    GameId id;
    Link secrets[2];
    guint8 cells[FIELD_MAX_CELLS];
    guint clicks;
} PracticeGame;

typedef struct {
    guint won;
    guint drawn;
    guint lost;
} PracticeTally;

typedef struct {
    PracticeTally of[FIELD_SHAPES][OPPONENT_LEVELS]; /* in the order of field_shape_nth() */
} PracticeTallies;

/* One player's link for click number `click`. */
Link practice_game_link(const PracticeGame *game, Player player, guint click);
/* It has no names. */
Record *practice_game_to_record(const PracticeGame *game);

/* FALSE with no error if there is no unfinished game. */
gboolean practice_store_load(const char *path, PracticeGame *game, Field *field, GError **error);
/* The same for a look only: a damaged file stays where it is. */
gboolean practice_store_peek(const char *path, PracticeGame *game, Field *field);
gboolean practice_store_save(const char *path, const PracticeGame *game, GError **error);
gboolean practice_store_forget(const char *path, GError **error);

/* All zeroes after an error. */
gboolean practice_store_load_tallies(PracticeTallies *tallies, GError **error);
/* An error may also tell of a damaged file that was put aside. */
gboolean practice_store_count(const PracticeGame *game, Player winner, GError **error);
