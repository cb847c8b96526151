/* Unfinished practice games and the results of past ones, on disk. See
 * docs/reference/practice.md. */
#pragma once

#include "protocol/duel/duel.h"

#define PRACTICE_MAX_VARIANTS 8

typedef struct {
    const Rules *rules;
    guint variant;
    OpponentLevel level;
} PracticeTerms;

typedef struct {
    guint won;
    guint drawn;
    guint lost;
} PracticeTally;

typedef struct {
    PracticeTally of[PRACTICE_MAX_VARIANTS][OPPONENT_LEVELS];
} PracticeTallies;

/* The game's name for its practice files and settings, and then `suffix`. An interned string. */
const char *practice_name(const Rules *rules, const char *suffix);
/* The game's family of save slots. */
const char *practice_saved_games(const Rules *rules);

/* A local duel that has begun, with fresh secrets. */
Duel *practice_duel_new(PracticeTerms terms, Player me);
/* Deals a move that awaits that, on this thread. */
void practice_duel_catch_up(Duel *duel);

/* NULL with no error if there is no unfinished game. */
Duel *practice_store_load(const char *path, const Rules *rules, OpponentLevel *level,
                          GError **error);
/* The same for a look only: a damaged file stays where it is. */
Duel *practice_store_peek(const char *path, const Rules *rules, OpponentLevel *level);
gboolean practice_store_save(const char *path, const Duel *duel, OpponentLevel level,
                             GError **error);
gboolean practice_store_forget(const char *path, GError **error);

/* All zeroes after an error. */
gboolean practice_store_load_tallies(const Rules *rules, PracticeTallies *tallies, GError **error);
/* An error may also tell of a damaged file that was put aside. */
gboolean practice_store_count(PracticeTerms terms, Player me, Player winner, GError **error);
