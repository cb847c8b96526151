#include "plugin/games/minefield/engine/opponent.h"
#include "plugin/games/minefield/engine/verdict.h"
#include "tests/games/minefield/rules/fixtures.h"

#include <string.h>

static guint sure_mines(const Field *field, double odds[FIELD_MAX_CELLS])
{
    g_autoptr(DealTable) table = deal_table_new(field, DEAL_STATE_LIMIT, NULL);
    deal_table_odds(table, odds);
    guint sure = 0;
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
        sure += odds[cell] == 1;
    return sure;
}

/* The verdict on a click that shows this, and nothing else. */
static Verdict judge_one(const Field *field, guint cell, guint8 shown)
{
    Field after = *field;
    after.cells[cell] = shown;
    after.last_cell = (int)cell;
    after.clicks++;
    after.score[PLAYER_A] += shown == CELL_MINE_A;
    after.turn = shown == CELL_MINE_A ? PLAYER_A : PLAYER_B;
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(Field));
    g_array_append_vals(fields, field, 1);
    g_array_append_val(fields, after);
    g_autoptr(Verdicts) verdicts = verdicts_new(fields, NULL);
    return verdicts->verdicts[0];
}

/* One mine each, and the last is under one of three cells. */
static void test_an_endgame_is_exact(void)
{
    Field field = fixture_field("AB...\n", 3);
    /* After a miss in the middle two cells are left; a miss at the end shows where the mine is. */
    Verdict middle = judge_one(&field, 3, 1);
    g_assert_cmpint(middle.grade, ==, GRADE_BEST);
    g_assert_cmpfloat_with_epsilon(middle.chance, 2 / 3.0, 1e-12);

    Verdict end = judge_one(&field, 4, 1);
    g_assert_cmpint(end.grade, ==, GRADE_BLUNDER);
    g_assert_cmpfloat_with_epsilon(end.chance, 1 / 3.0, 1e-12);
    g_assert_cmpuint(end.better, ==, 3);
    g_assert_cmpint(end.reason, ==, REASON_GAVE_MINES);
    g_assert_cmpuint(end.mines, ==, 1);

    /* Luck makes it no better a click. */
    g_assert_cmpint(judge_one(&field, 4, CELL_MINE_A).grade, ==, GRADE_BLUNDER);
}

static void test_sure_mines_come_first(void)
{
    Field field;
    field_init(&field, FIELD_QUICK);
    field.cells[0] = 3;
    Verdict miss = judge_one(&field, 55, 2);
    g_assert_cmpint(miss.grade, ==, GRADE_BLUNDER);
    g_assert_cmpint(miss.reason, ==, REASON_LEFT_MINES);
    g_assert_cmpuint(miss.mines, ==, 3);
    g_assert_cmpuint(miss.better, ==, 1);
    g_assert_cmpint(judge_one(&field, 55, CELL_MINE_A).reason, ==, REASON_RISKED_MINES);
    g_assert_cmpint(judge_one(&field, 11, CELL_MINE_A).grade, ==, GRADE_BEST);
}

static void test_stakes(void)
{
    /* Of the six layouts, three have a mine in the corner, two beside it and one neither. */
    Field field = fixture_field("....\n", 2);
    Stakes stakes = stakes_of(&field, 0);
    g_assert_cmpfloat_with_epsilon(stakes.mine, 3 / 6.0, 1e-12);
    g_assert_cmpfloat_with_epsilon(stakes.gift, 2 / 6.0, 1e-12);
    g_assert_cmpfloat_with_epsilon(stakes.gift_mines, 2 / 6.0, 1e-12);
    g_assert_cmpfloat_with_epsilon(stakes.empty_area, 1 / 6.0, 1e-12);
}

static void assert_reason_is_true(const Verdict *verdict, const Field *before, const Field *after)
{
    double odds[FIELD_MAX_CELLS];
    guint sure_after = sure_mines(after, odds);
    guint sure = sure_mines(before, odds);
    const Stakes *own = &verdict->stakes;
    const Stakes *better = &verdict->better_stakes;
    gboolean missed = after->turn != before->turn;
    guint8 shown = after->cells[verdict->cell];
    gboolean area = own->empty_area > better->empty_area;
    const gboolean holds[] = {
        [REASON_NONE] =
            verdict->grade < GRADE_INACCURACY && (sure == 0 || odds[verdict->cell] == 1),
        [REASON_LEFT_MINES] = missed && verdict->mines == sure && odds[verdict->better] == 1,
        [REASON_RISKED_MINES] = !missed && verdict->mines == sure && odds[verdict->cell] < 1,
        [REASON_OPENED_AREA] = shown == 0 && verdict->mines == sure_after - sure && area,
        [REASON_GAVE_MINES] =
            missed && verdict->mines == sure_after - sure && own->gift > better->gift,
        [REASON_LONG_ODDS] = odds[verdict->cell]<odds[verdict->better], [REASON_RISKED_AREA] = area,
                                                 [REASON_RISKED_GIFT] = own->gift>
                                 better->gift,
        [REASON_EASY_REPLY] = own->reply > better->reply,
        [REASON_DEEPER] = verdict->chance < verdict->best_chance,
        [REASON_BAD_LUCK] =
            missed && verdict->mines == sure_after - sure && verdict->grade <= GRADE_GOOD,
    };
    g_assert_true(holds[verdict->reason]);
    g_assert_true(field_can_open(before, verdict->better));
    g_assert_cmpint(verdict->better != verdict->cell, ==,
                    verdict->reason != REASON_NONE && verdict->reason != REASON_BAD_LUCK);
}

static GArray *play_easy_against_greedy(GRand *rand)
{
    GArray *fields = g_array_new(FALSE, FALSE, sizeof(Field));
    Field field;
    field_init(&field, FIELD_QUICK);
    g_array_append_val(fields, field);
    while (!field_is_finished(&field)) {
        OpponentLevel level = field.turn == PLAYER_A ? OPPONENT_EASY : OPPONENT_GREEDY;
        fixture_click(&field, opponent_choose(level, &field, rand), rand);
        g_array_append_val(fields, field);
    }
    return fields;
}

static void test_whole_games(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    guint blunders[2] = {0};
    for (guint game = 0; game < 8; game++) {
        g_autoptr(GArray) fields = play_easy_against_greedy(rand);
        g_autoptr(Verdicts) verdicts = verdicts_new(fields, NULL);
        const Field *field = &g_array_index(fields, Field, 0);
        for (guint n = 0; n < verdicts->clicks; n++, field++) {
            const Verdict *verdict = &verdicts->verdicts[n];
            assert_reason_is_true(verdict, field, field + 1);
            double of_a = field->turn == PLAYER_A ? verdict->best_chance : 1 - verdict->best_chance;
            g_assert_cmpfloat(verdicts->winning[n], ==, of_a);
            g_assert_true(verdict->chance >= 0 && verdict->chance <= verdict->best_chance);
        }
        g_assert_cmpfloat_with_epsilon(verdicts->winning[0], 0.5, 0.1);
        g_assert_cmpfloat(verdicts->winning[verdicts->clicks], ==, field_leader(field) == PLAYER_A);
        for (Player player = PLAYER_A; player <= PLAYER_B; player++)
            blunders[player] += verdicts_count(verdicts, verdicts->clicks, player, GRADE_BLUNDER);
    }
    g_assert_cmpuint(blunders[PLAYER_A], >, blunders[PLAYER_B]);
}

static void test_cancelling(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    g_autoptr(GArray) fields = play_easy_against_greedy(rand);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GAsyncResult) result = NULL;
    verdicts_new_async(fields, cancellable, fixture_keep_result, (gpointer)&result);
    g_cancellable_cancel(cancellable);
    while (!result)
        g_main_context_iteration(NULL, TRUE);
    g_assert_null(verdicts_new_finish(result));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/verdict/an-endgame-is-exact", test_an_endgame_is_exact);
    g_test_add_func("/verdict/sure-mines-come-first", test_sure_mines_come_first);
    g_test_add_func("/verdict/stakes", test_stakes);
    g_test_add_func("/verdict/whole-games", test_whole_games);
    g_test_add_func("/verdict/cancelling", test_cancelling);
    return g_test_run();
}
