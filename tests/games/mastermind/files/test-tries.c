#include "plugin/games/mastermind/files/files.h"
#include "plugin/games/mastermind/files/tries.h"
#include "plugin/games/mastermind/rules/stats.h"
#include "tests/games/mastermind/play.h"
#include "tests/scratch.h"

#define SECRET "31415"
#define SIX "11111 22222 33333 44444 55555 66666"

static Mastermind game_after(const char *guesses)
{
    return play_game(MASTERMIND_EXPERT, SECRET, guesses);
}

static void begin(const char *guesses, gboolean helped)
{
    scratch_empty();
    Mastermind game = game_after(guesses);
    game.helped = helped;
    g_assert_true(tries_note(&game, NULL, NULL));
}

static gboolean is_first_try(const Mastermind *game)
{
    gboolean first_try = FALSE;
    g_assert_true(files_record_result(game, &first_try, NULL));
    return first_try;
}

static int best(void)
{
    g_autoptr(GKeyFile) stats = files_load_statistics(NULL);
    return stats_get(stats, MASTERMIND_EXPERT, FALSE).best;
}

static void test_guesses_come_back(void)
{
    begin(SIX, FALSE);
    Mastermind game = game_after("");
    g_assert_true(tries_note(&game, NULL, NULL));
    tries_restore(&game);
    g_assert_cmpint(game.guess_count, ==, 6);
    play_guess(&game, play_code(SECRET));
    g_assert_true(is_first_try(&game));
    g_assert_cmpint(best(), ==, 7);

    Mastermind again = game_after("");
    tries_restore(&again);
    g_assert_cmpint(again.guess_count, ==, 0);
    play_guess(&again, play_code(SECRET));
    g_assert_false(is_first_try(&again));
    g_assert_cmpint(best(), ==, 7);
}

/* As from the game's code, or from a file that was saved on the way. */
static void test_starting_again_is_no_first_try(void)
{
    static const char *const shortcuts[] = {SECRET, "11111 22222 " SECRET};
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
        begin(SIX, FALSE);
        Mastermind game = game_after(shortcuts[i]);
        g_assert_false(is_first_try(&game));
        /* Nor is the first, which has learnt the secret from the second. */
        game = game_after(SIX " " SECRET);
        g_assert_false(is_first_try(&game));
        g_assert_cmpint(best(), ==, 0);
    }
}

static void test_help_is_not_shed(void)
{
    begin(SIX, TRUE);
    Mastermind game = game_after("");
    tries_restore(&game);
    g_assert_true(game.helped);
    game = game_after(SIX " " SECRET);
    g_assert_false(is_first_try(&game));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mastermind/tries/guesses-come-back", test_guesses_come_back);
    g_test_add_func("/mastermind/tries/starting-again", test_starting_again_is_no_first_try);
    g_test_add_func("/mastermind/tries/help", test_help_is_not_shed);
    return scratch_run_tests();
}
