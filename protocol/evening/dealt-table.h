/* A game that a bot deals for two members of its room. Only the bot signs it, so it gives no
 * points. */
#pragma once

#include "protocol/evening/ledger.h"

typedef struct {
    GameId duel;
    PublicKey dealer;
    gint64 date;
    GameTerms terms;
    const char *names[2];
    Outcome outcome; /* ENDING_NONE while the game goes on */
    guint score[2];
} DealtTable;

/* To be signed as a fact. */
XmlNode *dealt_table_write(const DealtTable *table);
/* Of DealtTable, the oldest first. The array owns the names. */
GArray *dealt_tables_collect(const Ledger *ledger, gint64 date);
/* NULL if it is not among them. */
const DealtTable *dealt_tables_find(const GArray *tables, const PublicKey *dealer,
                                    const GameId *duel);
