/* Tonight's games and their table, as they follow from a ledger. */
#pragma once

#include "protocol/evening/ledger.h"

typedef enum {
    RESULT_OPEN,        /* both sat down, and neither has signed a result */
    RESULT_UNCONFIRMED, /* one claims what the other has not signed; it does not count */
    RESULT_AGREED,
    RESULT_DISPUTED, /* it counts as played, and gives no points */
} ResultState;

typedef struct {
    GameId duel;
    const Rules *rules; /* NULL if it is unknown here, or the players name different ones */
    FactRef tournament; /* its start, or zeros */
    PublicKey players[2];
    gint64 date;
    ResultState state;
    Outcome outcome;
    guint score[2];
} Result;

/* One line of a table. Points are counted in halves. */
typedef struct {
    PublicKey key;
    guint rank;
    guint halves;
    guint played;
    guint wins;
    guint draws;
    guint losses;
    int margin; /* mines found, less the opponents' */
} Standing;

/* Of Result, the oldest first. */
GArray *results_collect(const Ledger *ledger, gint64 date);
gboolean result_counts(const Result *result);
guint result_halves(const Result *result, Player player);
/* Of Standing, by points and then by fewer games. Those level on both share a rank. */
GArray *results_tabulate(const GArray *results);

/* Counts one game or pairing. One that gave neither side anything is no win, draw or loss. */
void standing_add(Standing *standing, guint own_halves, guint other_halves);
/* "2" or "2.5", in every language. */
char *points_to_text(guint halves);
