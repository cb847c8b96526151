/* Practice in games other than MineField, which has tests of its own. */
#include "plugin/core/practice/practice.h"

#include "base/settings.h"
#include "base/state-file.h"
#include "tests/scratch.h"

static guint endings;

static void ignore_change(void *data)
{
}

static void fail_on_problem(const char *text, void *data)
{
    g_error("%s", text);
}

static void count_ending(void *data)
{
    endings++;
}

static Practice *open_practice(const Rules *rules)
{
    Practice *practice =
        practice_new(&(PracticeHooks){ignore_change, fail_on_problem, NULL, 0, count_ending});
    practice_resume(practice, save_slot_claim_latest(practice_saved_games(rules)),
                    (PracticeTerms){rules, 0, OPPONENT_MEDIUM});
    return practice;
}

static gboolean is_stored(const char *name)
{
    g_autofree char *path = state_file_path(name);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void wait_for_turn(const Practice *practice)
{
    while (!practice_can_move(practice) && practice_view(practice)->outcome.ending == ENDING_NONE)
        g_main_context_iteration(NULL, TRUE);
}

static PracticeTally tally_of(const Rules *rules)
{
    PracticeTallies tallies;
    g_assert_true(practice_store_load_tallies(rules, &tallies, NULL));
    return tallies.of[0][OPPONENT_MEDIUM];
}

static void test_four_in_a_row(void)
{
    scratch_empty();
    endings = 0;
    const Rules *rules = rules_find("four");
    Practice *first = open_practice(rules);
    g_assert_cmpstr(practice_status(first), ==, "Your turn.");
    practice_move(first, 7);
    g_assert_false(practice_is_under_way(first));
    practice_move(first, 3);
    g_assert_cmpstr(practice_status(first), ==, "The computer's turn.");
    practice_move(first, 3);
    g_assert_cmpuint(practice_view(first)->position.moves, ==, 1);
    /* It is closed while the computer thinks. */
    practice_free(first);
    g_assert_true(is_stored("four-practice-autosave.ini"));

    g_autoptr(Practice) practice = open_practice(rules);
    const PracticeView *view = practice_view(practice);
    g_assert_cmpint(view->position.last_move, ==, 3);
    for (wait_for_turn(practice); practice_can_move(practice); wait_for_turn(practice))
        practice_move(practice, position_random_move(&view->position, 0));
    g_assert_cmpint(view->outcome.ending, ==, ENDING_FIELD);
    g_assert_cmpuint(endings, ==, 1);
    PracticeTally tally = tally_of(rules);
    g_assert_cmpuint(tally.won, ==, view->outcome.winner == PLAYER_A);
    g_assert_cmpuint(tally.drawn, ==, view->outcome.winner == PLAYER_NONE);
    g_assert_cmpuint(tally.lost, ==, view->outcome.winner == PLAYER_B);
    g_assert_false(is_stored("four-practice-autosave.ini"));
    g_assert_true(is_stored("four-practice-statistics.ini"));
    g_assert_false(is_stored("minefield-statistics.ini"));

    g_autoptr(Record) record = practice_to_record(practice);
    g_assert_null(record->opponent);
    g_assert_false(record->by_chat);
    g_assert_cmpint(record->own, ==, PLAYER_A);
    g_autoptr(GArray) positions = record_replay(record, NULL);
    g_assert_cmpmem(g_array_index(positions, Position, record->count).state.bytes,
                    POSITION_STATE_BYTES, view->position.state.bytes, POSITION_STATE_BYTES);

    practice_start(practice, view->terms);
    g_assert_cmpint(view->me, ==, PLAYER_B);
    wait_for_turn(practice);
    practice_move(practice, 0);
    practice_resign(practice);
    g_assert_cmpstr(practice_status(practice), ==, "Computer wins: you resigned.");
    g_assert_cmpuint(tally_of(rules).lost, ==, tally.lost + 1);
}

static void test_moves_of_two_bytes_are_saved(void)
{
    scratch_empty();
    Rules wide = *rules_find("four");
    wide.move_size = 2;
    Practice *first = open_practice(&wide);
    practice_move(first, 5);
    wait_for_turn(first);
    Position left = practice_view(first)->position;
    practice_free(first);

    g_autoptr(Practice) second = open_practice(&wide);
    g_assert_cmpuint(practice_view(second)->position.moves, ==, 2);
    g_assert_cmpmem(left.state.bytes, POSITION_STATE_BYTES,
                    practice_view(second)->position.state.bytes, POSITION_STATE_BYTES);
}

static void test_each_game_has_its_own_settings(void)
{
    const Rules *rules = rules_find("four");
    practice_choose_level(rules, OPPONENT_EXPERT);
    practice_choose_variant(rules, 0);
    g_assert_cmpint(practice_chosen_terms(rules).level, ==, OPPONENT_EXPERT);
    g_assert_cmpint(practice_chosen_terms(rules_find("minefield")).level, ==, OPPONENT_EASY);
    g_assert_null(settings_get_problem());

    practice_choose_level(rules_find("minefield"), OPPONENT_MEDIUM);
    g_autofree char *level = settings_get_string("minefield/level", "");
    g_assert_cmpstr(level, ==, "medium");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/practice/four", test_four_in_a_row);
    g_test_add_func("/practice/two-bytes", test_moves_of_two_bytes_are_saved);
    g_test_add_func("/practice/settings", test_each_game_has_its_own_settings);
    return scratch_run_tests();
}
