#include "plugin/games/mastermind/rules/stats.h"
#include "tests/games/mastermind/play.h"

static void assert_tally(StatsTally found, StatsTally wanted)
{
    g_assert_cmpmem(&found, sizeof found, &wanted, sizeof wanted);
}

static void test_counts_by_level_and_help(void)
{
    g_autoptr(GKeyFile) stats = g_key_file_new();
    Mastermind games[] = {play_game(MASTERMIND_EXPERT, "11111", "22222 11111"),
                          play_game(MASTERMIND_EXPERT, "33333", "11111 22222 33333"),
                          play_game(MASTERMIND_EXPERT, "44444", ""),
                          play_game(MASTERMIND_EXPERT, "55555", "55555")};
    while (mastermind_state(&games[2]) == MASTERMIND_PLAYING)
        play_guess(&games[2], 0);
    games[3].helped = TRUE;
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++)
        g_assert_true(stats_record(stats, &games[i]));
    g_assert_false(stats_record(stats, &games[0]));
    g_assert_true(stats_are_valid(stats));
    assert_tally(stats_get(stats, MASTERMIND_EXPERT, FALSE), (StatsTally){3, 2, 5, 2});
    assert_tally(stats_get(stats, MASTERMIND_EXPERT, TRUE), (StatsTally){1, 1, 1, 1});
    assert_tally(stats_get(stats, MASTERMIND_BEGINNER, FALSE), (StatsTally){0});
}

static void test_remembers_only_recent_games(void)
{
    g_autoptr(GKeyFile) stats = g_key_file_new();
    Mastermind game = play_game(MASTERMIND_BEGINNER, "12345", "12345");
    for (game.setup.salt = 0; game.setup.salt <= STATS_REMEMBERED_GAMES; game.setup.salt++)
        g_assert_true(stats_record(stats, &game));
    game.setup.salt = 1;
    g_assert_false(stats_record(stats, &game));
    game.setup.salt = 0;
    g_assert_true(stats_record(stats, &game));
}

static void test_version_1_opens_and_nonsense_does_not(void)
{
    g_autoptr(GKeyFile) stats = g_key_file_new();
    const char *path =
        g_test_get_filename(G_TEST_DIST, "data", "mastermind", "v1-statistics.ini", NULL);
    g_assert_true(g_key_file_load_from_file(stats, path, G_KEY_FILE_NONE, NULL));
    g_assert_true(stats_are_valid(stats));
    assert_tally(stats_get(stats, MASTERMIND_BEGINNER, FALSE), (StatsTally){12, 11, 88, 5});
    assert_tally(stats_get(stats, MASTERMIND_EXPERT, TRUE), (StatsTally){2, 2, 11, 5});
    const char *nonsense[] = {"many", "-1", "13", "2147483647"};
    for (size_t i = 0; i < G_N_ELEMENTS(nonsense); i++) {
        g_key_file_set_value(stats, "beginner", "won", nonsense[i]);
        g_assert_false(stats_are_valid(stats));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mastermind/stats/counts", test_counts_by_level_and_help);
    g_test_add_func("/mastermind/stats/recent", test_remembers_only_recent_games);
    g_test_add_func("/mastermind/stats/version-1", test_version_1_opens_and_nonsense_does_not);
    return g_test_run();
}
