#include "plugin/games/minefield/engine/analysis.h"
#include "tests/games/minefield/rules/fixtures.h"

#include <string.h>

static Record *sample_record(void)
{
    g_autofree char *text = fixture_read("record-v1.duel");
    return record_parse(text, strlen(text), NULL);
}

/* The sample opens with two mines and a miss, all by A and all blind. */
static void test_luck(void)
{
    g_autoptr(Record) record = sample_record();
    g_autoptr(Analysis) analysis = analysis_new(record, NULL);
    g_assert_cmpuint(analysis->clicks, ==, 127);
    g_assert_cmpfloat_with_epsilon(analysis->steps[0].odds[77], 50.0 / 256, 1e-12);
    g_assert_cmpfloat_with_epsilon(analysis->steps[2].chance, 49.0 / 255, 1e-12);

    const AnalysisTotals *totals = analysis->steps[3].totals;
    g_assert_cmpuint(totals[PLAYER_A].clicks, ==, 3);
    g_assert_cmpfloat_with_epsilon(analysis_luck(&totals[PLAYER_A]),
                                   2 - 50.0 / 256 - 49.0 / 255 - 48.0 / 254, 1e-12);
    g_assert_cmpfloat(analysis_luck(&totals[PLAYER_B]), ==, 0);

    totals = analysis->steps[127].totals;
    g_assert_cmpuint(totals[PLAYER_A].found, ==, 24);
    g_assert_cmpuint(totals[PLAYER_B].found, ==, 26);
    g_assert_cmpuint(totals[PLAYER_A].clicks + totals[PLAYER_B].clicks, ==, 127);
}

/* Thirty clicks on safe cells, counting the sure mines that B leaves. */
static Record *careless_game(guint *distinct, guint *repeated)
{
    Record *record = record_new();
    Link links[CHAIN_LENGTH + 1][2];
    for (guint n = 0; n <= CHAIN_LENGTH; n++)
        for (Player player = PLAYER_A; player <= PLAYER_B; player++)
            links[n][player] = chain_descend(&record->id, player, &(Link){0}, CHAIN_LENGTH - n);

    Field field;
    field_init(&field, FIELD_CLASSIC);
    gboolean seen[FIELD_MAX_CELLS] = {0};
    while (field.clicks < 30) {
        g_autoptr(DealTable) table = deal_table_new(&field, DEAL_STATE_LIMIT, NULL);
        const Link *pair = links[field.clicks + 1];
        Seed seed = chain_seed(&record->id, &pair[PLAYER_A], &pair[PLAYER_B]);
        Layout layout;
        double odds[FIELD_MAX_CELLS];
        deal_table_draw(table, &seed, &layout);
        deal_table_odds(table, odds);

        guint choice = 0;
        for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++) {
            if (field.cells[cell] == CELL_CLOSED && !layout.mine[cell])
                choice = cell;
            if (odds[cell] == 1 && field.turn == PLAYER_B) {
                *(seen[cell] ? repeated : distinct) += 1;
                seen[cell] = TRUE;
            }
        }
        record->moves[record->count++] = (guint8)choice;
        memcpy(record->links, pair, sizeof record->links);
        field_open(&field, choice, &layout);
    }
    return record;
}

static void test_missed_mines_count_once(void)
{
    guint distinct = 0;
    guint repeated = 0;
    g_autoptr(Record) record = careless_game(&distinct, &repeated);
    g_assert_cmpuint(repeated, >, 0);

    g_autoptr(Analysis) analysis = analysis_new(record, NULL);
    g_assert_cmpuint(analysis->steps[analysis->clicks].totals[PLAYER_B].missed, ==, distinct);
    guint passed_over = 0;
    for (guint n = 2; n <= analysis->clicks; n += 2)
        passed_over += analysis->steps[n].passed_over;
    g_assert_cmpuint(passed_over, ==, distinct + repeated);
}

static void test_a_hit_misses_nothing(void)
{
    g_autoptr(Record) record = sample_record();
    g_autoptr(Analysis) analysis = analysis_new(record, NULL);
    guint hits_beside_sure_mines = 0;
    for (const AnalysisStep *step = analysis->steps + 1; step <= analysis->steps + 127; step++) {
        Player by = step->field.last_by;
        if (step->field.turn != by)
            continue;
        hits_beside_sure_mines += step[-1].sure_mines > 1;
        g_assert_cmpuint(step->passed_over, ==, 0);
        g_assert_cmpuint(step->totals[by].missed, ==, step[-1].totals[by].missed);
    }
    g_assert_cmpuint(hits_beside_sure_mines, >, 0);
}

static Analysis *analyse_in_thread(Record *record, GError **error)
{
    g_autoptr(GAsyncResult) result = NULL;
    analysis_new_async(record, NULL, fixture_keep_result, (gpointer)&result);
    record_free(record);
    while (!result)
        g_main_context_iteration(NULL, TRUE);
    return analysis_new_finish(result, error);
}

static void test_async(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Analysis) analysis = analyse_in_thread(sample_record(), &error);
    g_assert_no_error(error);
    g_assert_cmpuint(analysis->steps[127].field.score[PLAYER_B], ==, 26);

    Record *wrong = sample_record();
    wrong->id.bytes[0]++;
    g_assert_null(analyse_in_thread(wrong, &error));
    g_assert_error(error, RECORD_ERROR, RECORD_ERROR_INVALID);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/analysis/luck", test_luck);
    g_test_add_func("/analysis/missed-mines-count-once", test_missed_mines_count_once);
    g_test_add_func("/analysis/a-hit-misses-nothing", test_a_hit_misses_nothing);
    g_test_add_func("/analysis/async", test_async);
    return g_test_run();
}
