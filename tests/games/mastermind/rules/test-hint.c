/* bench-mastermind plays every code by the hints; these are the cases that it does not reach. */
#include "plugin/games/mastermind/rules/hint.h"
#include "plugin/games/mastermind/rules/symmetry.h"
#include "tests/games/mastermind/play.h"

static void test_hints_finish_any_start(void)
{
    const char *starts[] = {"11111", "12345 12345", "11223 88888", "18181 27272 36363",
                            "88888 77777 66666 55555 44444 33333 22222"};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        char secret[CODE_PEGS + 1];
        code_to_digits(mastermind_random_setup(MASTERMIND_EXPERT, random).secret, secret);
        Mastermind game = play_game(MASTERMIND_EXPERT, secret, starts[i]);
        int own_guesses = game.guess_count;
        while (mastermind_state(&game) == MASTERMIND_PLAYING)
            play_guess(&game, hint_for(&game));
        g_assert_cmpint(mastermind_state(&game), ==, MASTERMIND_WON);
        g_assert_cmpint(game.guess_count - own_guesses, <=, HINT_WORST_CASE);
    }
}

static void test_hint_does_not_peek(void)
{
    Mastermind one = play_game(MASTERMIND_BEGINNER, "11123", "88877 66554 11111");
    Mastermind other = play_game(MASTERMIND_BEGINNER, "32111", "88877 66554 11111");
    g_assert_cmpint(hint_for(&one), ==, hint_for(&other));
}

/* Five codes fit, and a guess that is none of them tells them apart best. */
static void test_last_hint_can_win(void)
{
    Mastermind game = play_game(MASTERMIND_EXPERT, "11118", "11111 11112 11113");
    g_assert_cmpint(mastermind_contradiction(&game, hint_for(&game)), >=, 0);
    while (game.guess_count < mastermind_columns(MASTERMIND_EXPERT) - 1)
        play_guess(&game, play_code("11111"));
    g_assert_cmpint(mastermind_contradiction(&game, hint_for(&game)), ==, -1);
}

static char *describe_split(const GArray *codes, Code guess)
{
    int sizes[CODE_PEGS + 1][CODE_PEGS + 1] = {{0}};
    for (guint i = 0; i < codes->len; i++) {
        CodeScore score = code_score(guess, g_array_index(codes, Code, i));
        sizes[score.black][score.grey]++;
    }
    return g_base64_encode((const guchar *)sizes, sizeof sizes);
}

static void test_symmetry_loses_no_split(void)
{
    static Code guesses[CODE_COUNT];
    Mastermind game = play_game(MASTERMIND_BEGINNER, "11232", "11223 88877 66554");
    g_autoptr(GArray) codes = mastermind_fitting_codes(&game);
    int count = symmetry_distinct_guesses(&g_array_index(codes, Code, 0), (int)codes->len, guesses);
    g_assert_cmpint(count, <, CODE_COUNT / 10);
    g_autoptr(GHashTable) splits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < count; i++)
        g_hash_table_add(splits, describe_split(codes, guesses[i]));
    for (int guess = 0; guess < CODE_COUNT; guess++) {
        g_autofree char *split = describe_split(codes, (Code)guess);
        g_assert_true(g_hash_table_contains(splits, split));
    }
}

static void test_comparison(void)
{
    Mastermind game = play_game(MASTERMIND_EXPERT, "31415", "88888 77666 31415");
    g_assert_cmpuint(hint_compare(&game, 0).left, ==, 16807); /* 7 colours in 5 places */
    g_assert_cmpuint(hint_compare(&game, 2).left, ==, 0);
    HintComparison second = hint_compare(&game, 1);
    g_assert_cmpuint(second.left, ==, 3125);

    Mastermind hinted = play_game(MASTERMIND_EXPERT, "31415", "88888");
    mastermind_set_draft(&hinted, hint_for(&hinted));
    mastermind_evaluate(&hinted);
    g_autoptr(GArray) codes = mastermind_fitting_codes(&hinted);
    g_assert_cmpint(second.hint, ==, hinted.guesses[1]);
    g_assert_cmpuint(second.hint_left, ==, codes->len);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mastermind/hint/any-start", test_hints_finish_any_start);
    g_test_add_func("/mastermind/hint/no-peeking", test_hint_does_not_peek);
    g_test_add_func("/mastermind/hint/last-column", test_last_hint_can_win);
    g_test_add_func("/mastermind/hint/symmetry", test_symmetry_loses_no_split);
    g_test_add_func("/mastermind/hint/comparison", test_comparison);
    return g_test_run();
}
