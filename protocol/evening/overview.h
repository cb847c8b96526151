/* All that follows from a ledger: results, table, tournaments, and what to call each player. */
#pragma once

#include "protocol/evening/dealt-table.h"
#include "protocol/evening/tournament.h"

typedef struct {
    GArray *results;     /* of Result, the oldest first */
    GArray *table;       /* of Standing */
    GArray *tournaments; /* of Tournament, the newest first */
    GArray *dealt;       /* of DealtTable, the oldest first */
    GHashTable *names;
    GHashTable *levels;
} Overview;

/* Only so many tournaments are worked out, but always those that `own` has entered. */
Overview *overview_new(const Ledger *ledger, const PublicKey *own, gint64 date);
void overview_free(Overview *overview);
/* The player's latest nick. Where two keys claim one nick, both get a tag that tells them apart. */
const char *overview_name(const Overview *overview, const PublicKey *key);
/* A bot's, as one of opponent_level_names; NULL for a person. */
const char *overview_level(const Overview *overview, const PublicKey *key);
/* NULL if no game has that id. */
const Result *overview_result(const Overview *overview, const GameId *duel);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overview, overview_free)
