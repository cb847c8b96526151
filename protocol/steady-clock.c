#include "protocol/steady-clock.h"

/* The two clocks are not read at quite the same moment. */
#define JITTER 1000

gint64 steady_clock_read(SteadyClock *clock, gint64 wall, gint64 monotonic, gint64 asleep)
{
    gint64 jump = wall - monotonic - clock->skew;
    gint64 gap = MAX(jump, asleep - clock->asleep);
    clock->asleep = asleep;
    if (clock->offset == 0) {
        clock->offset = clock->skew = wall - monotonic;
    } else if (ABS(jump) > JITTER || gap > JITTER) {
        clock->skew += jump;
        clock->offset += gap > JITTER ? gap : 0;
        if (gap > JITTER)
            clock->woke_at = monotonic + clock->offset;
    }
    return monotonic + clock->offset;
}
