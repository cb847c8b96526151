#include "plugin/core/clock.h"

#include <signal.h>
#include <time.h>

#include "protocol/steady-clock.h"

static SteadyClock steady;
static volatile sig_atomic_t was_stopped;

static void on_continued(int number)
{
    was_stopped = TRUE;
}

static gint64 uptime(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_BOOTTIME, &time);
    return (gint64)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

gint64 clock_now(void)
{
    /* Both clocks run on through a stop, and a timer to notice it by would wake an idle board. */
    if (steady.offset == 0)
        sigaction(SIGCONT, &(struct sigaction){.sa_handler = on_continued, .sa_flags = SA_RESTART},
                  NULL);
    gint64 monotonic = g_get_monotonic_time() / 1000;
    gint64 now =
        steady_clock_read(&steady, g_get_real_time() / 1000, monotonic, uptime() - monotonic);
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

Boot clock_boot(void)
{
    static char *id;
    if (!id && !g_file_get_contents("/proc/sys/kernel/random/boot_id", &id, NULL, NULL))
        id = g_strdup("");
    return (Boot){g_strchomp(id), clock_now() - uptime()};
}
