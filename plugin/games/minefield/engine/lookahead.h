/* Judges a click by playing out, in many worlds at once, the clicks likely to follow it. */
#pragma once

#include "plugin/games/minefield/engine/worlds.h"

typedef struct Lookahead Lookahead;

/* What is supposed of the game beyond the clicks that are played out. */
typedef struct {
    double edge;   /* the lead that the player on turn expects from each mine still hidden */
    double spread; /* the scale of the luck in those mines */
    guint at_risk; /* points of the player on turn that go to the other if the first click misses */
} Outlook;

/* `odds` are the field's exact ones. They and the worlds must outlive the result. */
Lookahead *lookahead_new(const Worlds *worlds, const double *odds, Outlook outlook);
void lookahead_free(Lookahead *lookahead);
/* The share of the points that the player on turn can expect from `cell`, judged on at most
 * `worlds` worlds. Each line is followed until the turn has passed `turns` more times after the
 * click. */
double lookahead_judge(Lookahead *lookahead, guint cell, guint worlds, guint turns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lookahead, lookahead_free)
