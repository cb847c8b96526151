#include "plugin/games/minefield/engine/easy.h"
#include "plugin/games/minefield/engine/endgame.h"
#include "plugin/games/minefield/engine/opponent.h"
#include "tests/games/minefield/rules/fixtures.h"

#include <string.h>

typedef guint (*Style)(const Field *field, GRand *rand);

static void test_level_names(void)
{
    OpponentLevel level = OPPONENT_EASY;
    g_assert_true(opponent_level_parse("Expert", &level, NULL));
    g_assert_cmpint(level, ==, OPPONENT_EXPERT);
    g_assert_cmpstr(opponent_level_name(OPPONENT_GREEDY), ==, "greedy");

    g_autoptr(GError) error = NULL;
    g_assert_false(opponent_level_parse("hard", &level, &error));
    g_assert_nonnull(strstr(error->message, "easy, medium, greedy or expert"));
}

static void test_greedy_breaks_ties_at_random(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    Field field = fixture_field("2...\n....\n....\n", 3);
    guint chosen[FIELD_MAX_CELLS] = {0};
    for (guint n = 0; n < 300; n++)
        chosen[opponent_choose(OPPONENT_GREEDY, &field, rand)]++;
    g_assert_cmpuint(chosen[1] + chosen[4] + chosen[5], ==, 300);
    g_assert_cmpuint(MIN(MIN(chosen[1], chosen[4]), chosen[5]), >, 70);
}

/* All cells have the same odds, but one that touches the found mine cannot start a cascade. */
static void test_expert_avoids_cascades(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    Field field;
    field_init(&field, FIELD_CLASSIC);
    field.cells[8 * 16 + 8] = CELL_MINE_A;
    field.score[PLAYER_A] = 1;
    for (guint n = 0; n < 5; n++) {
        guint cell = opponent_choose(OPPONENT_EXPERT, &field, rand);
        g_assert_cmpint(ABS((int)cell / 16 - 8), <=, 1);
        g_assert_cmpint(ABS((int)cell % 16 - 8), <=, 1);
    }
}

static guint greedy(const Field *field, GRand *rand)
{
    return opponent_choose(OPPONENT_GREEDY, field, rand);
}

/* Takes the mines that one number gives away, and otherwise any cell not plainly safe. */
static guint newcomer(const Field *field, GRand *rand)
{
    double hunches[FIELD_MAX_CELLS];
    easy_hunches(field, hunches);
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
        if (hunches[cell] >= 1)
            return cell;
    guint cell = 0;
    do
        cell = fixture_random_cell(field, rand);
    while (hunches[cell] == 0);
    return cell;
}

typedef struct {
    guint wins;
    int margin;
} Results;

static Results play(OpponentLevel level, Style rival, guint games, FieldShape shape)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    Results results = {0};
    for (guint game = 0; game < games; game++) {
        Player side = game % 2 == 0 ? PLAYER_A : PLAYER_B;
        Field field;
        field_init(&field, shape);
        while (!field_is_finished(&field)) {
            guint cell =
                field.turn == side ? opponent_choose(level, &field, rand) : rival(&field, rand);
            g_assert_true(field_can_open(&field, cell));
            fixture_click(&field, cell, rand);
        }
        results.wins += field_leader(&field) == side;
        results.margin += field.score[side] - field.score[player_other(side)];
    }
    g_test_message("%s won %u of %u, by %d in all", opponent_level_name(level), results.wins, games,
                   results.margin);
    return results;
}

static void test_easy_is_beatable_but_not_silly(void)
{
    guint wins = play(OPPONENT_EASY, newcomer, 100, FIELD_CLASSIC).wins;
    g_assert_cmpuint(wins, <, 40);
    g_assert_cmpuint(wins, >, 5);
    g_assert_cmpuint(play(OPPONENT_EASY, fixture_random_cell, 20, FIELD_CLASSIC).wins, ==, 20);
}

/* A guard against breakage. The real measure is `scripts/bench strength`. */
static void test_expert_beats_greedy(void)
{
    g_assert_cmpint(play(OPPONENT_EXPERT, greedy, 4, FIELD_CLASSIC).margin, >, 12);
}

static void test_levels_are_in_order_on_the_quick_field(void)
{
    guint easy = play(OPPONENT_EASY, greedy, 150, FIELD_QUICK).wins;
    guint medium = play(OPPONENT_MEDIUM, greedy, 150, FIELD_QUICK).wins;
    g_assert_cmpuint(easy, <, 30);
    g_assert_cmpuint(medium, >, 35);
    g_assert_cmpuint(medium, <, 70);
    g_assert_cmpuint(play(OPPONENT_EXPERT, greedy, 10, FIELD_QUICK).wins, >, 5);
}

static double perfect_share(const Field *field, GArray *layouts, Player player);

/* Plain minimax on real fields, with none of the solver's short cuts. */
static double click_share(const Field *field, GArray *layouts, guint cell, Player player)
{
    g_autoptr(GArray) rest = g_array_copy(layouts);
    double sum = 0;
    while (rest->len > 0) {
        Field next = *field;
        field_open(&next, cell, &g_array_index(rest, Layout, 0));
        g_autoptr(GArray) alike = g_array_new(FALSE, FALSE, sizeof(Layout));
        for (guint n = rest->len; n-- > 0;) {
            Field other = *field;
            field_open(&other, cell, &g_array_index(rest, Layout, n));
            if (memcmp(other.cells, next.cells, sizeof next.cells) == 0) {
                g_array_append_vals(alike, &g_array_index(rest, Layout, n), 1);
                g_array_remove_index(rest, n);
            }
        }
        sum += alike->len * perfect_share(&next, alike, player);
    }
    return sum / layouts->len;
}

static double perfect_share(const Field *field, GArray *layouts, Player player)
{
    if (field_is_finished(field))
        return field_leader(field) == PLAYER_NONE ? 0.5 : field_leader(field) == player;
    double best = 0;
    for (guint cell = 0; cell < field_cell_count(field); cell++) {
        double share =
            field_can_open(field, cell) ? click_share(field, layouts, cell, field->turn) : 0;
        best = MAX(best, share);
    }
    return field->turn == player ? best : 1 - best;
}

static void assert_perfect(const Field *field, GRand *rand)
{
    g_autoptr(DealTable) table = deal_table_new(field, DEAL_STATE_LIMIT, NULL);
    g_autoptr(Worlds) worlds = worlds_new(field, table, 64, rand);
    g_autoptr(GArray) layouts = g_array_new(FALSE, FALSE, sizeof(Layout));
    g_array_set_size(layouts, worlds->all.count);
    for (guint n = 0; n < layouts->len; n++)
        deal_table_draw(table, &(Seed){.bytes[31] = (guint8)n}, &g_array_index(layouts, Layout, n));

    double shares[FIELD_MAX_CELLS] = {0};
    double best = 0;
    g_assert_true(endgame_solve(worlds, 10000, shares));
    for (guint cell = 0; cell < field_cell_count(field); cell++) {
        double share =
            field_can_open(field, cell) ? click_share(field, layouts, cell, field->turn) : 0;
        g_assert_cmpfloat_with_epsilon(shares[cell], share, 1e-12);
        best = MAX(best, share);
    }
    g_assert_cmpfloat_with_epsilon(shares[opponent_choose(OPPONENT_EXPERT, field, rand)], best,
                                   1e-12);
}

static guint closed_cells(const Field *field)
{
    guint closed = 0;
    for (guint cell = 0; cell < field_cell_count(field); cell++)
        closed += field->cells[cell] == CELL_CLOSED;
    return closed;
}

static void test_endgames_are_perfect(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    for (guint checked = 0; checked < 60;) {
        Field field;
        field_init(&field, (FieldShape){checked % 2 ? 5 : 10, checked % 2 ? 2 : 1,
                                        (guint8)(2 + checked % 3)});
        while (!field_is_finished(&field) && closed_cells(&field) > 7)
            fixture_click(&field, fixture_random_cell(&field, rand), rand);
        if (!field_is_finished(&field)) {
            assert_perfect(&field, rand);
            checked++;
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/opponent/level-names", test_level_names);
    g_test_add_func("/opponent/greedy-breaks-ties-at-random", test_greedy_breaks_ties_at_random);
    g_test_add_func("/opponent/expert-avoids-cascades", test_expert_avoids_cascades);
    g_test_add_func("/opponent/easy-is-beatable-but-not-silly",
                    test_easy_is_beatable_but_not_silly);
    g_test_add_func("/opponent/expert-beats-greedy", test_expert_beats_greedy);
    g_test_add_func("/opponent/quick-field", test_levels_are_in_order_on_the_quick_field);
    g_test_add_func("/opponent/endgames-are-perfect", test_endgames_are_perfect);
    return g_test_run();
}
