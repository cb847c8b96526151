/* The solo games that the player has finished, in one file with a group for each. A game keeps what
 * it likes in its group. Games of the day stay for good, and of the others the newest. */
#pragma once

#include "base/solo/daily.h"

#define SOLO_RESULTS_KEPT 200

typedef struct {
    GKeyFile *file;
    char *group;
    char *game;  /* its id */
    char *day;   /* of a game of the day, or NULL */
    gint64 date; /* when it ended, in Unix seconds */
} SoloResult;

typedef void (*SoloResultWrite)(GKeyFile *file, const char *group, const void *data);

/* `day` may be NULL. A day keeps its first result. */
gboolean solo_results_add(const char *game, const char *day, SoloResultWrite write,
                          const void *data, GError **error);
/* Of SoloResult, the newest first. It is empty on error. */
GPtrArray *solo_results_read(GError **error);
/* Or NULL. */
const SoloResult *solo_results_find_day(const GPtrArray *results, const char *game,
                                        const char *day);

/* Days are numbered as by g_date_get_julian(). It gives 0 for a text that is no date. */
guint32 solo_day_number(const char *day);
/* How many games of each day are done, by the day's number. */
GHashTable *solo_results_by_day(const GPtrArray *results);
/* The days in a row with a finished game. Today breaks no streak until it is over. */
guint solo_streak(GHashTable *by_day, guint32 today);
