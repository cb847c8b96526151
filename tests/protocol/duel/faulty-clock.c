#include "tests/protocol/duel/faulty-clock.h"

#include "tests/protocol/duel/driver.h"

static gint64 uptime(const FaultyClock *clock, gint64 now)
{
    return now - START_TIME - clock->booted_after;
}

gint64 faulty_clock_read(FaultyClock *clock, Duel *duel, gint64 now)
{
    gint64 time = steady_clock_read(&clock->steady, now + clock->wall_error,
                                    uptime(clock, now) - clock->slept, clock->slept);
    if (duel && clock->steady.woke_at > clock->woke_at)
        duel_note_absence(duel, time);
    clock->woke_at = clock->steady.woke_at;
    return time;
}

char *faulty_clock_save(FaultyClock *clock, Duel *duel, gint64 now)
{
    gint64 time = faulty_clock_read(clock, duel, now);
    g_autoptr(GKeyFile) file = g_key_file_new();
    clock->saved_at = now;
    duel_save(duel, file);
    boot_save(&(Boot){clock->boot_id, time - uptime(clock, now)}, duel, file);
    return g_key_file_to_data(file, NULL, NULL);
}

void faulty_clock_reboot(FaultyClock *clock, gint64 now)
{
    clock->booted_after = now - START_TIME;
    clock->slept = 0;
    g_snprintf(clock->boot_id, sizeof clock->boot_id, "%" G_GINT64_FORMAT, now);
}

Duel *faulty_clock_restart(FaultyClock *clock, const char *saved, gint64 now)
{
    clock->steady = (SteadyClock){0};
    if (!saved)
        return NULL;
    gint64 time = faulty_clock_read(clock, NULL, now);
    Duel *duel = driver_load(saved);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_assert_true(g_key_file_load_from_data(file, saved, (gsize)-1, G_KEY_FILE_NONE, NULL));
    boot_follow(&(Boot){clock->boot_id, time - uptime(clock, now)}, duel, file, time);
    return duel;
}
