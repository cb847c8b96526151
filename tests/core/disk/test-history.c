#include "plugin/core/disk/history.h"

#include "base/state-file.h"
#include "tests/games/minefield/rules/fixtures.h"
#include "tests/scratch.h"

static guint problems;

/* A quick game that A lost, 8 to 10. Only with `id` 0 can it be dealt. */
static Record *sample(guint8 id, Player own, const char *opponent)
{
    g_autofree char *text = fixture_read("record-v2.duel");
    Record *record = record_parse(text, strlen(text), NULL);
    record->id.bytes[0] += id;
    record->date += id;
    record->own = own;
    g_free(record->opponent);
    record->opponent = g_strdup(opponent);
    return record;
}

static void add(guint8 id, Player own, const char *opponent)
{
    g_autoptr(Record) record = sample(id, own, opponent);
    g_assert_true(history_add(record, NULL));
}

static History *look(guint count)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    History *history = history_read(HISTORY_DUELS, count, found);
    problems = found->len;
    return history;
}

static const FinishedGame *nth(const History *history, guint index)
{
    return history->newest->pdata[index];
}

static void test_scores_and_one_row_for_each_person(void)
{
    scratch_empty();
    add(0, PLAYER_A, "bob@example.org");
    add(1, PLAYER_B, "Bob@Example.ORG");
    add(2, PLAYER_B, "room@example.org/Bob");
    g_autoptr(Record) practice = sample(3, PLAYER_A, NULL);
    g_assert_true(history_add_practice(practice, NULL));
    for (int time = 0; time < 2; time++) {
        g_autoptr(History) history = look(5);
        g_assert_cmpuint(history->games, ==, 3);
        g_assert_cmpuint(history->head_to_head->len, ==, 2);
        g_assert_false(nth(history, 0)->has_score);
        g_assert_cmpuint(nth(history, 2)->score[PLAYER_A], ==, 8);
        g_assert_cmpuint(nth(history, 2)->score[PLAYER_B], ==, 10);
    }
    HeadToHead score = history_against("BOB@example.org");
    g_assert_true(score.won == 1 && score.lost == 1 && score.drawn == 0);
    g_assert_cmpuint(history_against("carol@example.org").won, ==, 0);
}

/* A record that is spoilt where it lies would be reported, were it read again. */
static void test_old_records_are_read_once(void)
{
    scratch_empty();
    add(0, PLAYER_A, "bob@example.org");
    add(1, PLAYER_A, "bob@example.org");
    g_autoptr(History) before = look(2);
    g_assert_true(g_file_set_contents_full(nth(before, 1)->path, "spoilt", -1,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    add(2, PLAYER_B, "bob@example.org");
    g_autoptr(History) after = look(2);
    g_assert_cmpuint(problems, ==, 0);
    g_assert_cmpuint(after->games, ==, 3);
    g_assert_cmpint(nth(after, 0)->record->own, ==, PLAYER_B);
}

static void test_the_summary_follows_the_folder(void)
{
    scratch_empty();
    g_assert_cmpint(history_last_change(), ==, 0);
    add(0, PLAYER_A, "bob@example.org");
    g_assert_cmpint(history_last_change(), >, 0);
    g_assert_cmpuint(history_against("bob@example.org").lost, ==, 1);

    g_autoptr(Record) record = sample(0, PLAYER_A, "bob@example.org");
    record->outcome.winner = PLAYER_A;
    g_assert_true(history_add(record, NULL));
    g_assert_cmpuint(history_against("bob@example.org").lost, ==, 0);

    g_autofree char *text = record_to_text(record);
    g_autofree char *copy = state_file_path("records/copy.duel");
    g_assert_true(g_file_set_contents(copy, text, -1, NULL));
    g_assert_cmpuint(history_against("bob@example.org").won, ==, 2);

    g_assert_true(g_file_set_contents(copy, "nonsense", -1, NULL));
    g_assert_cmpuint(history_against("bob@example.org").won, ==, 1);
    history_free(look(0));
    g_assert_cmpuint(problems, ==, 1);

    g_autofree char *cache =
        g_build_filename(g_get_user_cache_dir(), "parlour/records-summary-2", NULL);
    g_assert_true(g_file_test(cache, G_FILE_TEST_EXISTS));
    g_assert_true(g_file_set_contents(cache, "nonsense", -1, NULL));
    g_assert_cmpuint(history_against("bob@example.org").won, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/history/scores-and-people", test_scores_and_one_row_for_each_person);
    g_test_add_func("/history/old-records-are-read-once", test_old_records_are_read_once);
    g_test_add_func("/history/follows-the-folder", test_the_summary_follows_the_folder);
    return scratch_run_tests();
}
