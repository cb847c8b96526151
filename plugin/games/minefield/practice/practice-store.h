/* The unfinished practice game and the results of past ones, on disk. See docs/minefield.md. */
#pragma once

#include "plugin/games/minefield/engine/opponent.h"
#include "protocol/dealing/record.h"

/* A practice game is dealt as a duel is, with both chains in one hand. A plain value. */
typedef struct {
    OpponentLevel level;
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

/* One player's link for click number `click`. */
Link practice_game_link(const PracticeGame *game, Player player, guint click);
/* It has no names. */
Record *practice_game_to_record(const PracticeGame *game);

/* FALSE with no error if there is no unfinished game. */
gboolean practice_store_load(PracticeGame *game, Field *field, GError **error);
gboolean practice_store_save(const PracticeGame *game, GError **error);
gboolean practice_store_forget(GError **error);

/* All zeroes after an error. */
gboolean practice_store_load_tallies(PracticeTally tallies[OPPONENT_LEVELS], GError **error);
/* An error may also tell of a damaged file that was put aside. */
gboolean practice_store_count(const PracticeGame *game, Player winner, GError **error);
