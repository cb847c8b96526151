#include "plugin/games/minefield/review/replay-text.h"

#include <stdlib.h>

#include "plugin/shell/table/replay/replay-file.h"

static void print_in_subprocess(const char *name, gboolean review)
{
    if (g_test_subprocess()) {
        char *path = g_test_build_filename(G_TEST_DIST, "data", name, NULL);
        int status = replay_print(path, review, replay_text);
        g_free(path);
        exit(status);
    }
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
}

static void test_prints_field_and_score(void)
{
    print_in_subprocess("record-v1.duel", FALSE);
    g_test_trap_assert_passed();
    g_test_trap_assert_stdout("2A3B10000001A100\n*\n00001B101AB1001B\nA 24 B 26\n");
    g_test_trap_assert_stderr("");
}

static void test_prints_a_quick_game_by_chat(void)
{
    print_in_subprocess("record-v2.duel", FALSE);
    g_test_trap_assert_passed();
    g_test_trap_assert_stdout(
        ".A1012B..1\n*\n0000001.10\nA 8 B 10\nPlayed by chat: one machine*\n");
}

static void test_prints_a_verdict_on_each_click(void)
{
    print_in_subprocess("record-v2.duel", TRUE);
    g_test_trap_assert_passed();
    g_test_trap_assert_stdout(
        "1   A H9 *% *%*\n2   ? E2 *Better was *\n31  B G1 *\nPlayed by chat*");
}

static void test_names_the_bad_file(void)
{
    print_in_subprocess("heavy-position.txt", FALSE);
    g_test_trap_assert_failed();
    g_test_trap_assert_stdout("");
    g_test_trap_assert_stderr("*heavy-position.txt: This is not a duel record*");
}

static void test_unreadable_files(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(replay_load(g_test_get_filename(G_TEST_DIST, "absent.duel", NULL), &error));
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
    g_clear_error(&error);

    g_assert_null(replay_load(g_test_get_dir(G_TEST_DIST), &error));
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_ISDIR);
    g_clear_error(&error);

    g_assert_null(replay_load("/dev/zero", &error));
    g_assert_cmpstr(error->message, ==, "/dev/zero: The file is too large to be a duel record.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/replay-text/prints-field-and-score", test_prints_field_and_score);
    g_test_add_func("/replay-text/quick-by-chat", test_prints_a_quick_game_by_chat);
    g_test_add_func("/replay-text/review", test_prints_a_verdict_on_each_click);
    g_test_add_func("/replay-text/names-the-bad-file", test_names_the_bad_file);
    g_test_add_func("/replay-text/unreadable-files", test_unreadable_files);
    return g_test_run();
}
