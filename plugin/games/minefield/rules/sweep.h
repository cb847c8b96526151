/* The states that a sweep of the frontier can reach. The frontier is the closed cells that touch a
 * number; the other closed cells are "free". A state is how many mines each number still needs. */
#pragma once

#include "plugin/games/minefield/rules/deal.h"

#define SWEEP_DEAD_END G_MAXUINT32

typedef struct {
    guint32 next[2]; /* in the following layer: without a mine here, and with one */
} SweepState;

typedef struct {
    guint8 cell;
    guint32 size;
    SweepState *states; /* before `cell` is decided */
} SweepLayer;

/* The first layer has one state, and so has the end, which follows the last layer. */
typedef struct {
    SweepLayer layers[FIELD_MAX_CELLS];
    guint length;
    guint8 free[FIELD_MAX_CELLS];
    guint free_cells;
} Sweep;

/* Fails with a DEAL_ERROR. Call sweep_clear() either way. */
gboolean sweep_init(Sweep *sweep, const Field *field, gsize state_limit, GError **error);
void sweep_clear(Sweep *sweep);
/* Sets the error and returns FALSE. */
gboolean sweep_fail(DealError code, GError **error);
