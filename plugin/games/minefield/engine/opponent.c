#include "plugin/games/minefield/engine/opponent.h"

#include "plugin/games/minefield/engine/easy.h"
#include "plugin/games/minefield/engine/expert.h"

#include <glib/gi18n-lib.h>

/* Equal odds can differ by rounding. */
#define ODDS_TOLERANCE 1e-12
/* The medium level works out the exact odds for one click in so many. */
#define MEDIUM_INSIGHT 6

const char *const opponent_level_names[OPPONENT_LEVELS + 1] = {"easy", "medium", "greedy",
                                                               "expert"};

typedef struct {
    OpponentLevel level;
    Field field;
    guint32 seed;
} Question;

const char *opponent_level_name(OpponentLevel level)
{
    return opponent_level_names[level];
}

gboolean opponent_level_parse(const char *name, OpponentLevel *level, GError **error)
{
    for (guint i = 0; i < OPPONENT_LEVELS; i++) {
        if (g_ascii_strcasecmp(name, opponent_level_names[i]) == 0) {
            *level = (OpponentLevel)i;
            return TRUE;
        }
    }
    g_set_error(
        error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
        /* Translators: leave easy, medium, greedy and expert as they are typed, in English. */
        _("There is no level “%s”. Choose easy, medium, greedy or expert."), name);
    return FALSE;
}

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

static void choose_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Question *question = data;
    g_autoptr(GRand) rand = g_rand_new_with_seed(question->seed);
    g_task_return_int(task, opponent_choose(question->level, &question->field, rand));
}

void opponent_choose_async(OpponentLevel level, const Field *field, guint32 seed,
                           GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
    Question question = {.level = level, .field = *field, .seed = seed};
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, g_memdup2(&question, sizeof question), g_free);
    g_task_run_in_thread(task, choose_in_thread);
}

int opponent_choose_finish(GAsyncResult *result, GError **error)
{
    G_STATIC_ASSERT(FIELD_NO_CELL == -1);
    return (int)g_task_propagate_int(G_TASK(result), error);
}
