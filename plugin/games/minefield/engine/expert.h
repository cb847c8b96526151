/* The expert level: it weighs what a click may score against what it may give away. */
#pragma once

#include "plugin/games/minefield/engine/worlds.h"

/* For a field with no sure mine, with as much effort as there are worlds. `odds` are the field's.
 * `shares` are as endgame_solve() gave them, or NULL if it could not. */
guint expert_choose_in(const Worlds *worlds, const double *odds, const double *shares, GRand *rand);
/* The same from the field's `table`. */
guint expert_choose(const Field *field, const DealTable *table, const double *odds, GRand *rand);
