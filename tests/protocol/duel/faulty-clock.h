/* The clocks of a simulated machine, which sleeps, reboots and has its time set. Each `now` is the
 * true time. */
#pragma once

#include "protocol/duel/boot.h"
#include "protocol/steady-clock.h"

/* It starts as zeros. */
typedef struct {
    SteadyClock steady;
    gint64 wall_error;
    gint64 slept;
    gint64 woke_at;
    gint64 saved_at;     /* the true time */
    gint64 booted_after; /* the start of the simulation */
    char boot_id[24];
} FaultyClock;

/* What the machine takes the time to be, as the core finds it out. `duel` may be NULL. */
gint64 faulty_clock_read(FaultyClock *clock, Duel *duel, gint64 now);
/* Gives the text to store. */
char *faulty_clock_save(FaultyClock *clock, Duel *duel, gint64 now);
void faulty_clock_reboot(FaultyClock *clock, gint64 now);
/* The program starts again, and loads the duel unless `saved` is NULL. */
Duel *faulty_clock_restart(FaultyClock *clock, const char *saved, gint64 now);
