/* Judges a click by playing out, in many worlds at once, the clicks likely to follow it. */
#pragma once

#include "plugin/games/minefield/engine/worlds.h"

typedef struct Lookahead Lookahead;

/* `odds` are the field's exact ones. Both arguments must outlive the result. */
Lookahead *lookahead_new(const Worlds *worlds, const double *odds);
void lookahead_free(Lookahead *lookahead);
/* The share of the points that the player on turn can expect from `cell`, judged on at most
 * `worlds` worlds. Each line is followed until the turn has passed `turns` more times after the
 * click. */
double lookahead_judge(Lookahead *lookahead, guint cell, guint worlds, guint turns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lookahead, lookahead_free)
