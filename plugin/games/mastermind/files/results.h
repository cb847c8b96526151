/* Finished games, among the results of all solo games. */
#pragma once

#include "base/solo/results.h"
#include "plugin/games/mastermind/rules/game.h"

gboolean mastermind_results_add(const Mastermind *game, gboolean first_try, GError **error);
/* These give FALSE, and leave `game` as it was, if there is no such finished game. */
gboolean mastermind_results_read(const SoloResult *result, Mastermind *game, gboolean *first_try);
gboolean mastermind_results_find_day(const char *day, Mastermind *game);
