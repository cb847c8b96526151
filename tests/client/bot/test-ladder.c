#include "base/state-file.h"
#include "client/bot/ladder/ladder.h"
#include "tests/scratch.h"

#define DAY (24 * 3600)
#define START ((gint64)1800000000)
#define ANN "ann@example.org"
#define BOB "bob@example.org"
#define CY "cy@example.org"

static char *path_of_ladder(void)
{
    return state_file_path("ladder.ini");
}

static Ladder *open_ladder(void)
{
    g_autofree char *path = path_of_ladder();
    g_autoptr(GError) error = NULL;
    Ladder *ladder = ladder_open(path, &error);
    g_assert_no_error(error);
    return ladder;
}

static gboolean beat(Ladder *ladder, const char *winner, const char *loser, gint64 date)
{
    g_autofree char *id = g_uuid_string_random();
    return ladder_count(ladder, &(LadderGame){id, rules_nth(0), {winner, loser}, PLAYER_A}, date,
                        NULL);
}

static double rating_of(const Ladder *ladder, const char *person)
{
    g_autofree char *token = ladder_token(ladder, person);
    g_auto(LadderRow) row = {0};
    g_assert_true(ladder_find(ladder, rules_nth(0), token, &row));
    return row.rating.rating;
}

/* The paper rounds as it goes, which moves its rating by a hundredth. */
static void test_glickmans_example(void)
{
    const RatedGame games[] = {
        {{1400, 30, 0.06}, 1}, {{1550, 100, 0.06}, 0}, {{1700, 300, 0.06}, 0}};
    Rating after = glicko_rate((Rating){1500, 200, 0.06}, games, G_N_ELEMENTS(games));
    g_assert_cmpfloat_with_epsilon(after.rating, 1464.06, 0.015);
    g_assert_cmpfloat_with_epsilon(after.deviation, 151.52, 0.005);
    g_assert_cmpfloat_with_epsilon(after.volatility, 0.05999, 0.00001);
    g_assert_cmpfloat_with_epsilon(glicko_rest((Rating){1500, 200, 0.06}, 1).deviation, 200.27,
                                   0.01);
    g_assert_cmpfloat(glicko_rest(after, 1e6).deviation, ==, 350);
}

static void test_a_game_counts_once_and_for_its_own_ladder(void)
{
    scratch_empty();
    LadderGame game = {"id", rules_nth(0), {ANN, BOB}, PLAYER_B};
    g_autoptr(Ladder) first = open_ladder();
    g_assert_true(ladder_count(first, &game, START, NULL));
    g_autoptr(Ladder) ladder = open_ladder();
    g_assert_false(ladder_count(ladder, &game, START + DAY, NULL));
    g_assert_false(beat(ladder, ANN, ANN, START));
    g_assert_cmpfloat_with_epsilon(rating_of(ladder, BOB), 1662.31, 0.01);
    g_assert_cmpfloat_with_epsilon(rating_of(ladder, ANN), 1337.69, 0.01);
    g_autofree char *token = ladder_token(ladder, BOB);
    g_assert_false(ladder_find(ladder, rules_nth(1), token, &(LadderRow){0}));
}

static void test_a_pair_cannot_farm(void)
{
    scratch_empty();
    g_autoptr(Ladder) ladder = open_ladder();
    for (gint64 day = 0; day < 6; day++) {
        for (int game = 0; game <= LADDER_PAIR_GAMES_A_DAY; game++)
            g_assert_cmpint(beat(ladder, ANN, BOB, START + day * DAY), ==,
                            game < LADDER_PAIR_GAMES_A_DAY);
    }
    g_assert_cmpfloat_with_epsilon(rating_of(ladder, ANN), 1500 + LADDER_PAIR_POINTS, 0.001);
    g_assert_true(beat(ladder, ANN, CY, START + 5 * DAY));
    double best = rating_of(ladder, ANN);
    g_assert_cmpfloat(best, >, 1501 + LADDER_PAIR_POINTS);
    g_assert_true(beat(ladder, BOB, ANN, START + 7 * DAY));
    g_assert_cmpfloat(rating_of(ladder, ANN), <, best - 1);
}

static void test_only_who_asks_is_listed_and_never_by_address(void)
{
    scratch_empty();
    g_autoptr(Ladder) ladder = open_ladder();
    g_assert_false(ladder_set_name(ladder, ANN, "Ann", NULL));
    beat(ladder, ANN, BOB, START);
    beat(ladder, ANN, CY, START);
    static const char *const refused[] = {
        BOB, "example.org", "http://x", "<b>", "", "ZOË B.", "abcdefghijklmnopqrstuvwxy"};
    g_assert_true(ladder_set_name(ladder, ANN, "Zoë B.", NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(refused); i++)
        g_assert_false(ladder_set_name(ladder, BOB, refused[i], NULL));
    g_assert_true(ladder_set_name(ladder, BOB, "Bob", NULL));
    g_autoptr(GArray) both = ladder_top(ladder, rules_nth(0));
    g_assert_cmpuint(both->len, ==, 2);
    g_assert_cmpstr(g_array_index(both, LadderRow, 0).name, ==, "Zoë B.");
    g_assert_cmpuint(g_array_index(both, LadderRow, 1).rank, ==, 2);

    g_assert_true(ladder_set_name(ladder, ANN, NULL, NULL));
    g_autoptr(Ladder) later = open_ladder();
    g_autoptr(GArray) one = ladder_top(later, rules_nth(0));
    g_assert_cmpuint(one->len, ==, 1);
    g_autofree char *path = path_of_ladder();
    g_autofree char *text = state_file_read_text(path, NULL);
    g_assert_null(strchr(text, '@'));
}

static Ladder *open_text(const char *text, GError **error)
{
    scratch_empty();
    g_autofree char *path = path_of_ladder();
    g_assert_true(state_file_write_text(path, text, NULL));
    return ladder_open(path, error);
}

static void test_the_first_version_opens(void)
{
    g_autofree char *sample = g_test_build_filename(G_TEST_DIST, "data", "ladder-v1.ini", NULL);
    g_autofree char *text = state_file_read_text(sample, NULL);
    g_autoptr(Ladder) ladder = open_text(text, NULL);
    g_assert_cmpfloat_with_epsilon(rating_of(ladder, ANN), 1662.31, 0.01);
    g_autoptr(GArray) rows = ladder_top(ladder, rules_nth(0));
    g_assert_cmpstr(g_array_index(rows, LadderRow, 0).name, ==, "Ann");
}

static void test_a_newer_or_damaged_file_is_kept(void)
{
    g_autoptr(GError) newer = NULL;
    g_assert_null(open_text("[parlour]\nversion=2\n", &newer));
    g_assert_error(newer, STATE_FILE_ERROR, STATE_FILE_ERROR_NEWER);
    g_autoptr(GError) damaged = NULL;
    g_autoptr(Ladder) ladder =
        open_text("[parlour]\nversion=1\n[rating four a]\nrating=nan\n", &damaged);
    g_assert_error(damaged, STATE_FILE_ERROR, STATE_FILE_ERROR_DAMAGED);
    g_assert_true(beat(ladder, ANN, BOB, START));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ladder/glickman", test_glickmans_example);
    g_test_add_func("/ladder/once", test_a_game_counts_once_and_for_its_own_ladder);
    g_test_add_func("/ladder/farming", test_a_pair_cannot_farm);
    g_test_add_func("/ladder/listing", test_only_who_asks_is_listed_and_never_by_address);
    g_test_add_func("/ladder/version-1", test_the_first_version_opens);
    g_test_add_func("/ladder/other-files", test_a_newer_or_damaged_file_is_kept);
    return scratch_run_tests();
}
