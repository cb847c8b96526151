/* The home window's entries for today's games and for finished solo games. */
#pragma once

#include "plugin/shell/home/home-entries.h"

/* `results` is from solo_results_read(). Of the finished games it adds at most `count`. */
void solo_entries_add(GPtrArray *entries, const GPtrArray *results, const char *today, guint count);
