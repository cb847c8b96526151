/* The computer player. It sees only the public field. See docs/opponent.md. */
#pragma once

#include "protocol/dealing/field.h"

#include <gio/gio.h>

typedef enum {
    OPPONENT_EASY,
    OPPONENT_MEDIUM,
    OPPONENT_GREEDY,
    OPPONENT_EXPERT,
} OpponentLevel;

#define OPPONENT_LEVELS 4

/* "easy", "medium", "greedy" and "expert", then NULL: for command lines and files. */
extern const char *const opponent_level_names[OPPONENT_LEVELS + 1];
const char *opponent_level_name(OpponentLevel level);
/* Fails with a G_OPTION_ERROR that lists the names. */
gboolean opponent_level_parse(const char *name, OpponentLevel *level, GError **error);

/* A closed cell for the player on turn in an unfinished field. The same field and state of `rand`
 * give the same cell. Any thread may call it, with a `rand` of its own. */
guint opponent_choose(OpponentLevel level, const Field *field, GRand *rand);

/* The same in a worker thread, on a copy of the field. */
void opponent_choose_async(OpponentLevel level, const Field *field, guint32 seed,
                           GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
/* The cell, or FIELD_NO_CELL if it was cancelled. */
int opponent_choose_finish(GAsyncResult *result, GError **error);
