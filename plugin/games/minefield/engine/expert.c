#include "plugin/games/minefield/engine/expert.h"

#include "plugin/games/minefield/engine/endgame.h"
#include "plugin/games/minefield/engine/lookahead.h"

#include <stdlib.h>

#define WORLDS 4096
#define ENDGAME_POSITIONS 10000
#define GLANCE_SHARE 8
#define SHORTLIST 16
/* Cells that touch nothing known are much alike, so a few at random will do. */
#define LONELY_CELLS 8

/* It expects to be the better player. */
static const Outlook OUTLOOK = {.edge = 0.15, .spread = 0.7};

typedef struct {
    guint cell;
    double value;
} Candidate;

typedef struct {
    Candidate list[FIELD_MAX_CELLS];
    guint count;
} Candidates;

static gboolean is_lonely(const Worlds *worlds, guint cell)
{
    for (guint i = 0; i < worlds->around[cell].count; i++)
        if (worlds->field->cells[worlds->around[cell].cells[i]] != CELL_CLOSED)
            return FALSE;
    return TRUE;
}

static void gather(Candidates *candidates, const Worlds *worlds, GRand *rand)
{
    guint8 lonely[FIELD_MAX_CELLS];
    gint32 left = 0;
    for (guint cell = 0; cell < field_cell_count(worlds->field); cell++) {
        if (worlds->field->cells[cell] != CELL_CLOSED)
            continue;
        if (is_lonely(worlds, cell))
            lonely[left++] = (guint8)cell;
        else
            candidates->list[candidates->count++].cell = cell;
    }
    for (guint i = 0; i < LONELY_CELLS && left > 0; i++) {
        gint32 pick = g_rand_int_range(rand, 0, left);
        candidates->list[candidates->count++].cell = lonely[pick];
        lonely[pick] = lonely[--left];
    }
}

/* All the perfect moves, so that the lookahead can pick the one that best invites a mistake. */
static void gather_perfect(Candidates *candidates, const Worlds *worlds, const double *shares)
{
    double best = 0;
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
        best = MAX(best, shares[cell]);
    for (guint cell = 0; cell < field_cell_count(worlds->field); cell++)
        if (worlds->field->cells[cell] == CELL_CLOSED && shares[cell] == best)
            candidates->list[candidates->count++].cell = cell;
}

static int best_first(const void *a, const void *b)
{
    const Candidate *first = a;
    const Candidate *second = b;
    if (first->value == second->value)
        return (int)first->cell - (int)second->cell;
    return first->value > second->value ? -1 : 1;
}

static void rank(Candidates *candidates, Lookahead *lookahead, guint worlds, guint turns)
{
    for (Candidate *each = candidates->list; each < candidates->list + candidates->count; each++)
        each->value = lookahead_judge(lookahead, each->cell, worlds, turns);
    qsort(candidates->list, candidates->count, sizeof(Candidate), best_first);
}

guint expert_choose_in(const Worlds *worlds, const double *odds, const double *shares, GRand *rand)
{
    Candidates candidates = {0};
    if (shares)
        gather_perfect(&candidates, worlds, shares);
    else
        gather(&candidates, worlds, rand);

    g_autoptr(Lookahead) lookahead = lookahead_new(worlds, odds, OUTLOOK);
    rank(&candidates, lookahead, worlds->all.count / GLANCE_SHARE, 0);
    candidates.count = MIN(candidates.count, SHORTLIST);
    rank(&candidates, lookahead, worlds->all.count, 1);
    return candidates.list[0].cell;
}

guint expert_choose(const Field *field, const DealTable *table, const double *odds, GRand *rand)
{
    g_autoptr(Worlds) worlds = worlds_new(field, table, WORLDS, rand);
    double shares[FIELD_MAX_CELLS] = {0};
    return expert_choose_in(worlds, odds,
                            endgame_solve(worlds, ENDGAME_POSITIONS, shares) ? shares : NULL, rand);
}
