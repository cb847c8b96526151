#include "plugin/core/clock.h"

#include <signal.h>

#include "protocol/steady-clock.h"

static SteadyClock steady;
static volatile sig_atomic_t was_stopped;

static void on_continued(int number)
{
    was_stopped = TRUE;
}

gint64 clock_now(void)
{
    /* Both clocks run on through a stop, and a timer to notice it by would wake an idle board. */
    if (steady.offset == 0)
        sigaction(SIGCONT, &(struct sigaction){.sa_handler = on_continued, .sa_flags = SA_RESTART},
                  NULL);
    gint64 now =
        steady_clock_read(&steady, g_get_real_time() / 1000, g_get_monotonic_time() / 1000);
    if (was_stopped) {
        was_stopped = FALSE;
        steady.woke_at = now;
    }
    return now;
}

gint64 clock_woke_at(void)
{
    clock_now();
    return steady.woke_at;
}
