/* What a review shows about a played game. See docs/developers/opponent.md for the definitions. */
#pragma once

#include "plugin/games/minefield/rules/position.h"
#include "protocol/game/record.h"

#include <gio/gio.h>

/* One player's game so far. */
typedef struct {
    guint clicks;
    guint found;     /* the score */
    double expected; /* the sum of the odds of the cells clicked */
    guint missed;    /* sure mines left lying when the turn passed, each counted once */
    guint given;     /* mines that became sure through a click that passed the turn */
} AnalysisTotals;

/* The game after some clicks. The last of them is field.last_cell, by field.last_by. */
typedef struct {
    Field field;
    double odds[FIELD_MAX_CELLS]; /* for the next click; a sure mine is exactly 1 */
    guint sure_mines;             /* on this field */
    double chance;                /* the odds that the last click had */
    guint passed_over;            /* sure mines that the last click gave up with the turn */
    AnalysisTotals totals[2];
} AnalysisStep;

typedef struct {
    guint clicks;
    AnalysisStep *steps; /* clicks + 1 of them, from the empty field on */
    GArray *fields;      /* the same fields, for verdicts_new() */
    Layout last;         /* the last layout drawn */
} Analysis;

/* Mines found beyond those expected. */
static inline double analysis_luck(const AnalysisTotals *totals)
{
    return totals->found - totals->expected;
}

/* The odds of the closed cells that no number touches, which are all alike; or -1 if there are
 * none, or they are better than even and so worth showing. */
double analysis_base_rate(const AnalysisStep *step);

/* Deals the whole game, and fails as minefield_replay() does. Any thread may call it. */
Analysis *analysis_new(const Record *record, GError **error);
void analysis_free(Analysis *analysis);

/* The same in a worker thread. The record may be freed at once. */
void analysis_new_async(const Record *record, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer data);
Analysis *analysis_new_finish(GAsyncResult *result, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)
