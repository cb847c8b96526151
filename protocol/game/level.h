/* How well the computer plays, in any game. */
#pragma once

#include <glib.h>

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
