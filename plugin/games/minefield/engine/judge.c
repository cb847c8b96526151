#include "plugin/games/minefield/engine/judge.h"

#include "plugin/games/minefield/engine/endgame.h"
#include "plugin/games/minefield/engine/expert.h"
#include "plugin/games/minefield/engine/lookahead.h"

#include <math.h>

/* A quarter of the expert's effort in play, so that a whole game is judged in a second. */
#define WORLDS 1024
#define ENDGAME_POSITIONS 2500

/* Fitted to expert games: the luck in the hidden mines, and how much the lookahead flatters the
 * player on turn, for whom it picks the best of many estimates. */
#define SPREAD 0.95
#define FLATTERY 0.7
/* Also fitted: a lead holds more often than the lookahead says, by this power of the odds. */
#define BOLDNESS 1.2

struct Judge {
    Field field; /* with the sure mines taken */
    double odds[FIELD_MAX_CELLS];
    Worlds *worlds;
    gboolean solved;
    double shares[FIELD_MAX_CELLS]; /* if it is */
    guint best;
    double chance;
};

static double estimate(const Judge *judge, guint cell, guint at_risk)
{
    Outlook equals = {.edge = 0, .spread = SPREAD, .at_risk = at_risk};
    g_autoptr(Lookahead) lookahead = lookahead_new(judge->worlds, judge->odds, equals);
    double share = lookahead_judge(lookahead, cell, WORLDS, 1);
    if (share <= 0 || share >= 1)
        return CLAMP(share, 0, 1);
    double hidden = MAX(field_mines_left(&judge->field), 1);
    double against = (1 - share) / share * exp(FLATTERY / sqrt(hidden));
    return 1 / (1 + pow(against, BOLDNESS));
}

static double final_share(const Field *field)
{
    return field_leader(field) == PLAYER_NONE ? 0.5 : field_leader(field) == field->turn;
}

static void take_sure_mines(Judge *judge, const double *odds)
{
    Field *field = &judge->field;
    for (guint cell = 0; cell < field_cell_count(field); cell++) {
        judge->odds[cell] = odds[cell] == 1 ? 0 : odds[cell];
        if (odds[cell] == 1) {
            field->cells[cell] = (guint8)(CELL_MINE_A + field->turn);
            field->score[field->turn]++;
            field->clicks++;
        }
    }
}

Judge *judge_new(const Field *field, const double *odds)
{
    Judge *judge = g_new0(Judge, 1);
    judge->field = *field;
    take_sure_mines(judge, odds);

    g_autoptr(GRand) rand = g_rand_new_with_seed(judge->field.clicks);
    /* Taking mines adds nothing to the load. */
    g_autoptr(DealTable) table = deal_table_new(&judge->field, DEAL_STATE_LIMIT, NULL);
    judge->worlds = worlds_new(&judge->field, table, WORLDS, rand);
    if (field_is_finished(&judge->field)) {
        judge->chance = final_share(&judge->field);
        return judge;
    }
    judge->solved = endgame_solve(judge->worlds, ENDGAME_POSITIONS, judge->shares);
    judge->best =
        expert_choose_in(judge->worlds, judge->odds, judge->solved ? judge->shares : NULL, rand);
    judge->chance = judge->solved ? judge->shares[judge->best] : estimate(judge, judge->best, 0);
    return judge;
}

void judge_free(Judge *judge)
{
    if (!judge)
        return;
    worlds_free(judge->worlds);
    g_free(judge);
}

guint judge_best(const Judge *judge, const Field *field, const double *odds)
{
    for (guint cell = 0; cell < field_cell_count(field); cell++)
        if (odds[cell] == 1)
            return cell;
    return judge->best;
}

double judge_chance(const Judge *judge)
{
    return judge->chance;
}

static gboolean solve(const Field *field, guint layouts, double shares[FIELD_MAX_CELLS])
{
    g_autoptr(DealTable) table = deal_table_new(field, DEAL_STATE_LIMIT, NULL);
    g_autoptr(Worlds) worlds = worlds_new(field, table, layouts, NULL);
    return endgame_solve(worlds, ENDGAME_POSITIONS, shares);
}

double judge_click(const Judge *judge, const Field *field, const double *odds, guint cell)
{
    if (odds[cell] == 1 || cell == judge_best(judge, field, odds))
        return judge->chance;

    guint at_risk = (guint)(judge->field.score[field->turn] - field->score[field->turn]);
    if (at_risk == 0 && judge->solved)
        return judge->shares[cell];
    double shares[FIELD_MAX_CELLS] = {0};
    if (at_risk > 0 && judge->worlds->complete && solve(field, judge->worlds->all.count, shares))
        return shares[cell];
    return estimate(judge, cell, at_risk);
}
