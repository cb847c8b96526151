/* Games past and unfinished, read from disk with no account online. */
#pragma once

#include "plugin/core/disk/summary.h"
#include "protocol/game/terms.h"

typedef enum {
    UNFINISHED_DUEL,
    UNFINISHED_SERIES,    /* between two games */
    UNFINISHED_CHALLENGE, /* kept for a contact who is offline */
} UnfinishedKind;

typedef struct {
    UnfinishedKind kind;
    char *path;
    GameTerms terms;
    char *account;
    char *peer;
    char *peer_name;
    guint clicks;
    gboolean is_own_turn; /* as it was when the game last went to sleep or woke */
    gint64 date;          /* of the last click, in Unix seconds */
} UnfinishedDuel;

typedef enum {
    HISTORY_DUELS,
    HISTORY_PRACTICE,
} HistoryKind;

typedef struct {
    char *path;
    Record *record;
    gboolean has_score; /* FALSE if the record cannot be dealt */
    guint8 score[2];
} FinishedGame;

typedef struct {
    guint games;
    GPtrArray *newest;       /* of FinishedGame */
    GPtrArray *head_to_head; /* of HeadToHead, over all the games */
    Summary *summary;        /* owns those */
} History;

/* Each array has the newest first. A sentence for each file that cannot be read goes to
 * `problems`, which owns its strings. */
GPtrArray *history_unfinished(GPtrArray *problems);
/* Cancels an UNFINISHED_CHALLENGE. It fails while a chat client has that open. */
gboolean history_cancel_challenge(const char *path, GError **error);
/* With the `count` newest games. Any thread may call it: it is quick, but for the first time after
 * something other than history_add() has changed the records. */
History *history_read(HistoryKind kind, guint count, GPtrArray *problems);
void history_free(History *history);
/* The results of all duels with this address or room/nick. The strings are NULL. */
HeadToHead history_against(const char *opponent);

/* The record of a finished duel, from either side; or NULL. */
Record *history_find(const GameId *id);

/* Adds the record to the finished duels, or replaces the one of the same game and side. */
gboolean history_add(const Record *record, GError **error);
/* The same for a game against the computer. */
gboolean history_add_practice(const Record *record, GError **error);

/* When any game, finished or not, was last stored or removed, in Unix microseconds; or 0. */
gint64 history_last_change(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)
