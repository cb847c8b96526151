/* One account's unfinished games in a few bytes each, so that an event can find the sleeping game
 * that it concerns without opening any other. It is derived from the games' files, and is made anew
 * from them if it is missing. Several processes may share it. */
#pragma once

#include "plugin/core/disk/duel-folders.h"

#define INDEX_NEVER G_MAXINT64

typedef struct {
    gint64 due_at;     /* on clock_now(), or INDEX_NEVER */
    guint64 guests[2]; /* the keys of its guests, or of the seat that we lend; or 0 */
    DuelName name;
    guint8 is_own_turn;
    guint8 is_pending; /* it has work to do once its account, room or guest can be reached */
    guint8 is_gone;
} IndexEntry;

typedef struct GameIndex GameIndex;
typedef gboolean (*IndexTest)(const IndexEntry *entry, const void *data);

GameIndex *game_index_new(const char *account);
void game_index_free(GameIndex *index);
/* Compares it with the names in the folder, and reads only the files that it does not know. */
void game_index_check(GameIndex *index);

guint64 game_index_key(const char *guest, gboolean in_public);
/* Of the seats that are lent to this player, or for NULL to anybody. */
guint64 game_index_loan_key(const char *borrower);
/* All that the file itself tells. */
IndexEntry game_index_entry_of(const DuelName *name, GKeyFile *file);
void game_index_put(GameIndex *index, const IndexEntry *entry);
/* Copies, in an array of IndexEntry. */
GArray *game_index_find(GameIndex *index, IndexTest test, const void *data);
/* The earliest that any is due, or INDEX_NEVER. */
gint64 game_index_next_due(GameIndex *index);
