#include "client/chat/unread.h"
#include "tests/scratch.h"

static void fail_on_problem(void *data, const char *problem)
{
    g_error("%s", problem);
}

static void keep_problem(void *kept, const char *problem)
{
    g_assert_null(*(char **)kept);
    *(char **)kept = g_strdup(problem);
}

static const UnreadMessage *nth(const Unread *unread, guint index)
{
    return g_list_nth_data((GList *)unread_messages(unread), index);
}

static char *contents(const char *path)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static void test_version_1_is_read_and_written(void)
{
    const char *sample = g_test_get_filename(G_TEST_DIST, "data", "chat-unread-v1.ini", NULL);
    g_autofree char *path = unread_path("unread", "a@x");
    Unread *stored = unread_load(sample, fail_on_problem, NULL);
    Unread *copy = unread_load(path, fail_on_problem, NULL);
    g_assert_cmpstr(nth(stored, 0)->text, ==, "two\nlines");
    g_assert_cmpstr(nth(stored, 1)->text, ==, " [parlour]");
    for (guint i = 0; i < 2; i++)
        unread_add(copy, nth(stored, i)->from, nth(stored, i)->text, nth(stored, i)->sent);
    unread_free(stored);
    unread_free(copy);
    g_autofree char *written = contents(path), *expected = contents(sample);
    g_assert_cmpstr(written, ==, expected);
}

static void test_what_is_read_leaves_the_disk(void)
{
    scratch_empty();
    g_autofree char *path = unread_path("unread", "a@x");
    Unread *unread = unread_load(path, fail_on_problem, NULL);
    unread_add(unread, "b@x", "first", NULL);
    unread_add(unread, "c@x", "second", NULL);
    unread_add(unread, "b@x", "third", NULL);
    unread_forget(unread, "b@x");
    unread_free(unread);

    unread = unread_load(path, fail_on_problem, NULL);
    g_assert_cmpstr(nth(unread, 0)->text, ==, "second");
    g_assert_null(nth(unread, 1));
    unread_forget(unread, NULL);
    unread_free(unread);
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
}

static void test_a_flood_drops_the_oldest_and_still_loads(void)
{
    scratch_empty();
    g_autofree char *path = unread_path("unread", "a@x");
    g_autofree char *problem = NULL;
    Unread *unread = unread_load(path, keep_problem, (void *)&problem);
    for (int i = 0; i <= UNREAD_MAX_MESSAGES; i++)
        unread_add(unread, "b@x", i ? "later" : "oldest", NULL);
    g_assert_cmpstr(nth(unread, 0)->text, ==, "later");
    g_assert_nonnull(strstr(problem, "too many unread messages"));
    /* Line ends are twice as long in the file. */
    g_autofree char *quarter = g_strnfill(UNREAD_MAX_BYTES / 4 - strlen("b@x"), '\n');
    for (int i = 0; i < 9; i++)
        unread_add(unread, "b@x", quarter, NULL);
    unread_free(unread);

    unread = unread_load(path, fail_on_problem, NULL);
    g_assert_cmpuint(g_list_length((GList *)unread_messages(unread)), ==, 4);
    unread_free(unread);
}

static void test_a_newer_file_is_reported_and_left_alone(void)
{
    scratch_empty();
    static const char newer[] = "[parlour]\nversion=2\n";
    g_autofree char *path = unread_path("unread", "a@x"), *folder = g_path_get_dirname(path);
    g_autofree char *problem = NULL;
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(path, newer, -1, NULL));
    Unread *unread = unread_load(path, keep_problem, (void *)&problem);
    unread_add(unread, "b@x", "hello", NULL);
    unread_free(unread);
    g_assert_nonnull(strstr(problem, "newer version"));
    g_autofree char *found = contents(path);
    g_assert_cmpstr(found, ==, newer);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/unread/version-1", test_version_1_is_read_and_written);
    g_test_add_func("/unread/read", test_what_is_read_leaves_the_disk);
    g_test_add_func("/unread/flood", test_a_flood_drops_the_oldest_and_still_loads);
    g_test_add_func("/unread/newer", test_a_newer_file_is_reported_and_left_alone);
    return scratch_run_tests();
}
