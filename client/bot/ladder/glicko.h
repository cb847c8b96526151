/* The Glicko-2 rating system, after Mark Glickman's "Example of the Glicko-2 system". */
#pragma once

#include <glib.h>

typedef struct {
    double rating;
    double deviation;
    double volatility;
} Rating;

#define RATING_NEW ((Rating){.rating = 1500, .deviation = 350, .volatility = 0.06})

typedef struct {
    Rating opponent;
    double score; /* 1, 0.5 or 0 */
} RatedGame;

/* After a rating period with at least one game. */
Rating glicko_rate(Rating player, const RatedGame *games, guint count);
/* After so many periods with none. It never gets less certain than a newcomer's. */
Rating glicko_rest(Rating player, double periods);
