/* Makes of a machine's two clocks the one that a Duel needs: it starts as the wall clock, counts
 * the time asleep, and never runs backwards. Times are milliseconds. */
#pragma once

#include <glib.h>

/* It starts as zeros. */
typedef struct {
    gint64 offset; /* from the monotonic clock */
    gint64 skew;   /* of the wall clock from the monotonic one, when it last jumped */
    gint64 asleep; /* in all, at the last reading */
    gint64 woke_at;
} SteadyClock;

/* A wall clock that jumps ahead cannot be told from a sleep, so it sets `woke_at` too. `asleep` is
 * how long the machine has slept since it started. */
gint64 steady_clock_read(SteadyClock *clock, gint64 wall, gint64 monotonic, gint64 asleep);
