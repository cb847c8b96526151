#include "plugin/games/minefield/engine/opponent.h"

#include "plugin/games/minefield/engine/easy.h"
#include "plugin/games/minefield/engine/expert.h"

/* Equal odds can differ by rounding. */
#define ODDS_TOLERANCE 1e-12
/* The medium level works out the exact odds for one click in so many. */
#define MEDIUM_INSIGHT 6

static guint likeliest_cell(const Field *field, const double *odds, GRand *rand)
{
    double best = 0;
    for (guint cell = 0; cell < field_cell_count(field); cell++)
        best = MAX(best, odds[cell]);

    guint8 tied[FIELD_MAX_CELLS] = {0};
    gint32 ties = 0;
    for (guint cell = 0; cell < field_cell_count(field); cell++)
        if (odds[cell] >= best - ODDS_TOLERANCE)
            tied[ties++] = (guint8)cell;
    return tied[g_rand_int_range(rand, 0, ties)];
}

guint opponent_choose(OpponentLevel level, const Field *field, GRand *rand)
{
    g_return_val_if_fail(!field_is_finished(field), 0);

    if (level == OPPONENT_MEDIUM && g_rand_int_range(rand, 0, MEDIUM_INSIGHT) > 0) {
        double hunches[FIELD_MAX_CELLS];
        easy_hunches(field, hunches);
        return likeliest_cell(field, hunches, rand);
    }
    g_autoptr(DealTable) table =
        level == OPPONENT_EASY ? NULL : deal_table_new(field, DEAL_STATE_LIMIT, NULL);
    /* Past the state limit the game ends whatever is clicked. */
    if (!table)
        return easy_choose(field, rand);

    double odds[FIELD_MAX_CELLS];
    deal_table_odds(table, odds);
    guint likeliest = likeliest_cell(field, odds, rand);
    /* A sure mine scores, keeps the turn and tells nothing, so there is no better move. */
    if (level != OPPONENT_EXPERT || odds[likeliest] == 1)
        return likeliest;
    return expert_choose(field, table, odds, rand);
}
