#include "base/solo/results.h"
#include "tests/scratch.h"

static void write_note(GKeyFile *file, const char *group, const void *note)
{
    g_key_file_set_string(file, group, "note", note);
}

static void add(const char *game, const char *day, const char *note)
{
    g_assert_true(solo_results_add(game, day, write_note, note, NULL));
}

static void assert_note(const SoloResult *result, const char *expected)
{
    g_autofree char *note = g_key_file_get_string(result->file, result->group, "note", NULL);
    g_assert_cmpstr(note, ==, expected);
}

static void test_a_day_keeps_its_first_result(void)
{
    scratch_empty();
    add("one", "2027-01-31", "first");
    add("one", "2027-01-31", "second");
    for (int i = 0; i < SOLO_RESULTS_KEPT; i++)
        add("one", NULL, i == 0 ? "oldest" : "older");
    add("one", NULL, "newest");
    g_autoptr(GPtrArray) results = solo_results_read(NULL);
    g_assert_cmpuint(results->len, ==, SOLO_RESULTS_KEPT + 1);
    assert_note(results->pdata[0], "newest");
    assert_note(results->pdata[SOLO_RESULTS_KEPT - 1], "older");
    assert_note(solo_results_find_day(results, "one", "2027-01-31"), "first");
    g_assert_null(solo_results_find_day(results, "two", "2027-01-31"));
}

static void test_streak(void)
{
    scratch_empty();
    add("one", "2026-12-28", "");
    add("one", "2026-12-30", "");
    add("two", "2026-12-31", "");
    add("one", "2027-01-01", "");
    add("two", "2027-01-01", "");
    add("two", "no date", "");
    g_autoptr(GPtrArray) results = solo_results_read(NULL);
    g_autoptr(GHashTable) by_day = solo_results_by_day(results);
    guint32 last = solo_day_number("2027-01-01");
    g_assert_cmpuint(g_hash_table_size(by_day), ==, 4);
    g_assert_cmpuint(GPOINTER_TO_UINT(g_hash_table_lookup(by_day, GUINT_TO_POINTER(last))), ==, 2);
    g_assert_cmpuint(solo_streak(by_day, last), ==, 3);
    g_assert_cmpuint(solo_streak(by_day, last + 1), ==, 3);
    g_assert_cmpuint(solo_streak(by_day, last + 2), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/solo-results/first-of-a-day", test_a_day_keeps_its_first_result);
    g_test_add_func("/solo-results/streak", test_streak);
    return scratch_run_tests();
}
