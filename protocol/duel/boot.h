/* How long a stored duel has lain, whatever was done to the wall clock meanwhile. */
#pragma once

#include "protocol/duel/duel.h"

/* One run of the machine. */
typedef struct {
    const char *id;
    gint64 began_at; /* by the duel's clock */
} Boot;

/* With duel_save(). */
void boot_save(const Boot *boot, const Duel *duel, GKeyFile *file);
/* After duel_load(): moves the stored times into the clock of today. */
void boot_follow(const Boot *boot, Duel *duel, GKeyFile *file, gint64 now);
