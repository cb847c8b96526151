/* Duels past and unfinished, read from disk with no account online. */
#pragma once

#include "protocol/dealing/record.h"

typedef struct {
    char *account;
    char *peer;
    char *peer_name;
    guint clicks;
    gint64 date; /* of the last click, in Unix seconds */
} UnfinishedDuel;

typedef struct {
    char *path;
    Record *record;
} FinishedDuel;

typedef struct {
    char *opponent; /* as in a Record */
    char *name;     /* the latest that they played under */
    guint won;
    guint drawn;
    guint lost;
    guint disputed; /* of those won */
} HeadToHead;

/* Each array frees its items, and has the newest first. A sentence for each file that cannot be
 * read goes to `problems`, which owns its strings. */
GPtrArray *history_unfinished(GPtrArray *problems);
GPtrArray *history_finished(GPtrArray *problems);
GPtrArray *history_head_to_head(const GPtrArray *finished);

/* Adds the record to the finished duels, or replaces the one of the same game and side. */
gboolean history_add(const Record *record, GError **error);
