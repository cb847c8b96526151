/* Finished games by level, with those in which the player had help apart. */
#pragma once

#include "plugin/games/mastermind/rules/game.h"

#define STATS_VERSION 1
#define STATS_REMEMBERED_GAMES 100

typedef struct {
    int played;
    int won;
    int guesses; /* in all the games won together */
    int best;    /* the fewest guesses that won, or 0 */
} StatsTally;

/* The statistics live in a key file; one with no groups has no games yet. */

gboolean stats_are_valid(GKeyFile *stats);
StatsTally stats_get(GKeyFile *stats, MastermindLevel level, gboolean helped);
/* Counts a finished game. FALSE if it was finished before, so that its secret was known. */
gboolean stats_record(GKeyFile *stats, const Mastermind *game);
