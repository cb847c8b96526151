#include "plugin/games/minefield/engine/analysis.h"

#include "plugin/games/minefield/rules/deal.h"
#include "plugin/games/minefield/rules/position.h"

static void find_odds(AnalysisStep *step)
{
    /* Only the last field can be past the state limit. It is left without odds. */
    g_autoptr(DealTable) table = deal_table_new(&step->field, DEAL_STATE_LIMIT, NULL);
    if (table)
        deal_table_odds(table, step->odds);
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
        step->sure_mines += step->odds[cell] == 1;
}

/* `missed` marks the mines that already count against the player who clicked. */
static void judge_click(AnalysisStep *step, const AnalysisStep *before, gboolean *missed)
{
    Player player = step->field.last_by;
    step->totals[PLAYER_A] = before->totals[PLAYER_A];
    step->totals[PLAYER_B] = before->totals[PLAYER_B];
    step->chance = before->odds[step->field.last_cell];

    AnalysisTotals *totals = &step->totals[player];
    totals->clicks++;
    totals->found = step->field.score[player];
    totals->expected += step->chance;
    if (step->field.turn == player)
        return;

    step->passed_over = before->sure_mines;
    totals->given += step->sure_mines - MIN(before->sure_mines, step->sure_mines);
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++) {
        if (before->odds[cell] == 1 && !missed[cell]) {
            missed[cell] = TRUE;
            totals->missed++;
        }
    }
}

static gboolean touches_number(const Field *field, guint cell)
{
    guint8 around[FIELD_MAX_NEIGHBOURS];
    guint count = field_neighbours(field, cell, around);
    for (guint i = 0; i < count; i++)
        if (cell_is_number(field->cells[around[i]]))
            return TRUE;
    return FALSE;
}

double analysis_base_rate(const AnalysisStep *step)
{
    for (guint cell = 0; cell < field_cell_count(&step->field); cell++)
        if (step->field.cells[cell] == CELL_CLOSED && !touches_number(&step->field, cell))
            return step->odds[cell] <= 0.5 ? step->odds[cell] : -1;
    return -1;
}

Analysis *analysis_new(const Record *record, GError **error)
{
    Layout last;
    g_autoptr(GArray) fields = minefield_replay(record, &last, error);
    if (!fields)
        return NULL;

    Analysis *analysis = g_new(Analysis, 1);
    *analysis =
        (Analysis){record->count, g_new0(AnalysisStep, fields->len), g_array_ref(fields), last};
    gboolean missed[2][FIELD_MAX_CELLS] = {0};
    for (guint n = 0; n < fields->len; n++) {
        AnalysisStep *step = &analysis->steps[n];
        step->field = g_array_index(fields, Field, n);
        find_odds(step);
        if (n > 0)
            judge_click(step, step - 1, missed[step->field.last_by]);
    }
    return analysis;
}

void analysis_free(Analysis *analysis)
{
    if (!analysis)
        return;
    g_free(analysis->steps);
    g_array_unref(analysis->fields);
    g_free(analysis);
}

static void analyse_in_thread(GTask *task, gpointer source, gpointer record,
                              GCancellable *cancellable)
{
    GError *error = NULL;
    Analysis *analysis = analysis_new(record, &error);
    if (analysis)
        g_task_return_pointer(task, analysis, (GDestroyNotify)analysis_free);
    else
        g_task_return_error(task, error);
}

void analysis_new_async(const Record *record, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, record_copy(record), (GDestroyNotify)record_free);
    g_task_run_in_thread(task, analyse_in_thread);
}

Analysis *analysis_new_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
