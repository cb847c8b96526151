/* Who wins from a position with best play. */
#pragma once

#include <gio/gio.h>

#include "plugin/games/four/rules/grid.h"

#define SOLVER_NO_LIMIT G_MAXUINT64

/* For the player on turn. */
typedef enum {
    VALUE_LOSS = -1,
    VALUE_DRAW,
    VALUE_WIN,
    VALUE_UNKNOWN, /* the solver was stopped */
} Value;

/* "loss", "draw", "win" or "unknown", for programs to read. */
const char *value_name(Value value);

typedef struct Solver Solver;

/* It remembers what it has found, in up to 16 MB. It stops for good after `limit` positions in all,
 * or once `cancellable`, which may be NULL, is cancelled. */
Solver *solver_new(guint64 limit, GCancellable *cancellable);
void solver_free(Solver *solver);
/* The game may be over. */
Value solver_value(Solver *solver, const Grid *grid);
/* The first of these columns that keeps `value`, which is that of the grid; or NO_MOVE if the
 * solver was stopped. The game is not over. Full columns are passed over. */
int solver_find_move(Solver *solver, const Grid *grid, Value value,
                     const guint columns[FOUR_COLUMNS]);
guint64 solver_count_positions(const Solver *solver);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solver, solver_free)
