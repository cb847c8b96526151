/* The least that it takes to run a Duel in a test. */
#pragma once

#include "protocol/duel/duel.h"
#include "tests/games/registered.h"

#define OWN(duel) duel_state(duel)->me
#define duel_field(duel) position_field(duel_position(duel))

#define START_TIME ((gint64)1800000000000)

void driver_fill(GRand *random, guint8 *bytes, gsize size);
Entrant driver_entrant(GRand *random, const char *name);
/* Deals one click if the duel wants that. */
gboolean driver_deal(Duel *duel, gint64 now);
/* The text that would go to disk. The duel is not told that it is stored. */
char *driver_save(Duel *duel);
Duel *driver_load(const char *saved);
Move driver_random_move(GRand *random, const Duel *duel);
