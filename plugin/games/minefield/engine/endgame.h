/* Perfect play, once few enough layouts and closed cells are left. */
#pragma once

#include "plugin/games/minefield/engine/worlds.h"

/* For each closed cell, the share of the points that clicking it earns if both sides play
 * perfectly from then on. Returns FALSE if that takes more than so many `positions`. */
gboolean endgame_solve(const Worlds *worlds, guint positions, double shares[FIELD_MAX_CELLS]);
