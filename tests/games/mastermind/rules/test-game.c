#include "tests/games/mastermind/play.h"

/* Scoring as a person does it: strike out the exact matches, then pair off what is left. */
static CodeScore plain_score(Code guess_code, Code secret_code)
{
    char guess[CODE_PEGS + 1];
    char secret[CODE_PEGS + 1];
    code_to_digits(guess_code, guess);
    code_to_digits(secret_code, secret);
    CodeScore score = {0};
    for (int i = 0; i < CODE_PEGS; i++) {
        if (guess[i] == secret[i]) {
            score.black++;
            guess[i] = 'g';
            secret[i] = 's';
        }
    }
    for (int i = 0; i < CODE_PEGS; i++) {
        for (int j = 0; j < CODE_PEGS; j++) {
            if (guess[i] == secret[j]) {
                score.grey++;
                guess[i] = 'g';
                secret[j] = 's';
            }
        }
    }
    return score;
}

static void test_scoring_examples(void)
{
    static const struct {
        const char *guess, *secret;
        CodeScore score;
    } examples[] = {
        {"12345", "12345", {5, 0}}, {"12345", "23451", {0, 5}}, {"11111", "12345", {1, 0}},
        {"12345", "11111", {1, 0}}, {"11223", "22118", {0, 4}}, {"11122", "21888", {1, 1}},
        {"88877", "12345", {0, 0}}, {"81118", "18881", {0, 4}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        CodeScore score = code_score(play_code(examples[i].guess), play_code(examples[i].secret));
        g_assert_cmpint(score.black, ==, examples[i].score.black);
        g_assert_cmpint(score.grey, ==, examples[i].score.grey);
    }
}

/* Every pattern of repeats, and some guesses at random, against every secret. */
static void test_scoring_matches_plain_version(void)
{
    const char *patterns[] = {"11111", "11112", "11122", "11123", "11223", "11234", "12345"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < 40; i++) {
        Code guess = i < G_N_ELEMENTS(patterns) ? play_code(patterns[i])
                                                : (Code)g_rand_int_range(random, 0, CODE_COUNT);
        for (int n = 0; n < CODE_COUNT; n++) {
            CodeScore score = code_score(guess, (Code)n);
            CodeScore plain = plain_score(guess, (Code)n);
            g_assert_cmpint(score.black, ==, plain.black);
            g_assert_cmpint(score.grey, ==, plain.grey);
        }
    }
}

static void test_last_column_decides(void)
{
    const int columns[MASTERMIND_LEVELS] = {15, 14, 13, 12};
    for (MastermindLevel level = 0; level < MASTERMIND_LEVELS; level++) {
        Mastermind lost = play_game(level, "12345", "");
        for (int i = 1; i < columns[level]; i++)
            play_guess(&lost, play_code("88888"));
        Mastermind won = lost;
        play_guess(&lost, play_code("12354"));
        play_guess(&won, play_code("12345"));
        g_assert_cmpint(mastermind_state(&lost), ==, MASTERMIND_LOST);
        g_assert_cmpint(mastermind_state(&won), ==, MASTERMIND_WON);
        g_assert_false(mastermind_set_peg(&lost, 0, 0));
        g_assert_false(mastermind_set_draft(&won, 0));
        g_assert_false(mastermind_is_under_way(&won));
    }
}

static void test_evaluating_needs_five_pegs(void)
{
    Mastermind game = play_game(MASTERMIND_BEGINNER, "12345", "");
    g_assert_false(mastermind_is_under_way(&game));
    g_assert_false(mastermind_set_peg(&game, CODE_PEGS, 0));
    g_assert_false(mastermind_set_peg(&game, 0, CODE_COLOURS));
    for (int place = 0; place < CODE_PEGS; place++) {
        g_assert_false(mastermind_evaluate(&game));
        g_assert_true(mastermind_set_peg(&game, place, 7));
        g_assert_true(mastermind_is_under_way(&game));
    }
    g_assert_true(mastermind_evaluate(&game));
    g_assert_cmpint(game.guesses[0], ==, play_code("88888"));
    g_assert_cmpint(mastermind_pegs_set(&game), ==, 0);
}

static void test_held_pegs_stay(void)
{
    Mastermind game = play_game(MASTERMIND_BEGINNER, "12345", "");
    g_assert_false(mastermind_toggle_hold(&game, 1));
    mastermind_set_draft(&game, play_code("82888"));
    g_assert_true(mastermind_toggle_hold(&game, 1));
    g_assert_true(mastermind_toggle_hold(&game, 2));
    mastermind_evaluate(&game);
    g_assert_cmpint(mastermind_pegs_set(&game), ==, 2);
    g_assert_cmpint(game.draft[1], ==, 1);
    play_guess(&game, play_code("72777"));
    g_assert_cmpint(mastermind_pegs_set(&game), ==, 1);
    play_guess(&game, play_code("12345"));
    g_assert_cmpint(mastermind_pegs_set(&game), ==, 0);
}

static void test_what_follows_from_answers(void)
{
    Mastermind game = play_game(MASTERMIND_BEGINNER, "12345", "88888 77666");
    g_autoptr(GArray) codes = mastermind_fitting_codes(&game);
    g_assert_cmpuint(codes->len, ==, 3125); /* five colours in five places */
    g_assert_cmpint(mastermind_contradiction(&game, play_code("55555")), ==, -1);
    g_assert_cmpint(mastermind_contradiction(&game, play_code("11116")), ==, 1);
    g_assert_cmpint(mastermind_contradiction(&game, play_code("81116")), ==, 0);
}

static void test_secrets_are_even(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int seen[CODE_PEGS][CODE_COLOURS] = {{0}};
    for (int i = 0; i < 8000; i++) {
        Code secret = mastermind_random_setup(MASTERMIND_EXPERT, random).secret;
        for (int place = 0; place < CODE_PEGS; place++)
            seen[place][code_peg(secret, place)]++;
    }
    for (int i = 0; i < CODE_PEGS * CODE_COLOURS; i++)
        g_assert_cmpint(ABS(seen[i / CODE_COLOURS][i % CODE_COLOURS] - 1000), <, 120);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mastermind/scoring/examples", test_scoring_examples);
    g_test_add_func("/mastermind/scoring/plain-version", test_scoring_matches_plain_version);
    g_test_add_func("/mastermind/game/last-column", test_last_column_decides);
    g_test_add_func("/mastermind/game/five-pegs", test_evaluating_needs_five_pegs);
    g_test_add_func("/mastermind/game/hold", test_held_pegs_stay);
    g_test_add_func("/mastermind/game/deductions", test_what_follows_from_answers);
    g_test_add_func("/mastermind/game/secrets", test_secrets_are_even);
    return g_test_run();
}
