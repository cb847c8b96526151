/* Clears away what no player would miss. */
#pragma once

#include <glib.h>

/* A peer repeats an ending for 30 days, and a settled duel is kept only to answer that. */
#define SWEEP_SETTLED_SECONDS (60 * 24 * 3600)
/* No write takes this long, so such a file was left by a crash. */
#define SWEEP_TEMPORARY_SECONDS 3600

/* Removes the account's old settled duels, and old temporary files among its duels and in
 * Parlour's other folders. `now` is in Unix seconds. */
void sweep_files(const char *account, gint64 now);
