/* Counting whole seconds down to a moment on the monotonic clock, with no other wake-up. */
#pragma once

#include <glib.h>

/* Rounded up; 0 once the moment has passed. */
static inline guint ticker_seconds_until(gint64 moment)
{
    gint64 left = moment - g_get_monotonic_time();
    return left > 0 ? (guint)((left + G_USEC_PER_SEC - 1) / G_USEC_PER_SEC) : 0;
}

/* Calls `tick` when the count next changes, but not before it is down to `from`. Returns the
 * timer, or 0 if the moment has passed. */
static inline guint ticker_add(gint64 moment, guint from, GSourceOnceFunc tick, void *data)
{
    guint seconds = ticker_seconds_until(moment);
    if (seconds == 0) {
        return 0;
    }
    gint64 wait = moment - (gint64)MIN(from, seconds - 1) * G_USEC_PER_SEC - g_get_monotonic_time();
    return g_timeout_add_once((guint)(MAX(0, wait) / 1000 + 1), tick, data);
}
