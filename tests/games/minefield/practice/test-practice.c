#include "base/state-file.h"
#include "plugin/core/practice/practice.h"
#include "plugin/games/minefield/rules/position.h"
#include "tests/scratch.h"

#define AUTOSAVE "minefield-autosave.ini"
#define STATISTICS "minefield-statistics.ini"

static guint problems;

static void ignore_change(void *data)
{
}

static void count_problem(const char *text, void *data)
{
    problems++;
}

static const PracticeTerms HARD = {&minefield_rules, MINEFIELD_CLASSIC, OPPONENT_GREEDY};

static Practice *open_on(PracticeTerms terms)
{
    problems = 0;
    Practice *practice =
        practice_new(&(PracticeHooks){ignore_change, count_problem, NULL, 0, NULL});
    practice_resume(practice, save_slot_claim_latest(practice_saved_games(&minefield_rules)),
                    terms);
    return practice;
}

static Practice *open_practice(void)
{
    return open_on(HARD);
}

static const Field *field_of(const Practice *practice)
{
    return position_field(&practice_view(practice)->position);
}

static gboolean is_over(const Practice *practice)
{
    return practice_view(practice)->outcome.ending != ENDING_NONE;
}

static void wait_for_turn(const Practice *practice)
{
    while (!practice_can_move(practice) && !is_over(practice)) {
        g_main_context_iteration(NULL, TRUE);
    }
}

static void play_first_closed(Practice *practice)
{
    wait_for_turn(practice);
    guint cell = 0;
    while (!field_can_open(field_of(practice), cell)) {
        cell++;
    }
    guint moves = practice_view(practice)->position.moves;
    practice_move(practice, cell);
    /* It shows at once: as pending, unless its deal was ready. */
    const PracticeView *view = practice_view(practice);
    gboolean is_dealt = view->position.moves > moves;
    g_assert_cmpint(is_dealt ? view->position.last_move : view->pending_move, ==, (int)cell);
    wait_for_turn(practice);
}

static PracticeTally greedy_tally(void)
{
    PracticeTallies tallies;
    g_assert_true(practice_store_load_tallies(&minefield_rules, &tallies, NULL));
    return tallies.of[0][OPPONENT_GREEDY];
}

static char *read_stored(const char *name)
{
    g_autofree char *path = state_file_path(name);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

/* Stores the sample with `from` replaced by `to`, and returns that text. */
static char *store_sample(const char *name, const char *from, const char *to)
{
    g_autoptr(GString) file = g_string_new(name);
    g_string_replace(file, ".ini", "-v1.ini", 1);
    g_autofree char *sample = NULL;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "data", file->str, NULL),
                                      &sample, NULL, NULL));
    GString *text = g_string_new(sample);
    g_assert_cmpuint(g_string_replace(text, from, to, 1), ==, 1);
    g_autofree char *path = state_file_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(path, text->str, -1, NULL));
    return g_string_free(text, FALSE);
}

static void test_a_whole_game_replays_from_its_record(void)
{
    scratch_empty();
    g_autoptr(Practice) practice = open_practice();
    while (!is_over(practice)) {
        play_first_closed(practice);
    }
    const PracticeView *view = practice_view(practice);
    g_autoptr(Record) record = practice_to_record(practice);
    Layout last;
    g_autoptr(GArray) fields = minefield_replay(record, &last, NULL);
    const Field *replayed = &g_array_index(fields, Field, fields->len - 1);
    g_assert_cmpmem(replayed->cells, FIELD_MAX_CELLS, field_of(practice)->cells, FIELD_MAX_CELLS);
    g_assert_cmpmem(&last, sizeof last, &minefield_state(&view->position)->last_layout,
                    sizeof last);

    PracticeTally tally = greedy_tally();
    g_assert_cmpuint(tally.won + tally.drawn + tally.lost, ==, 1);
    g_assert_cmpuint(tally.lost, ==, view->outcome.winner == PLAYER_B);
    g_assert_null(read_stored(AUTOSAVE));
    g_assert_cmpuint(problems, ==, 0);
}

static void test_resumes_where_it_was_left(void)
{
    scratch_empty();
    Practice *first = open_practice();
    play_first_closed(first);
    Field left = *field_of(first);
    practice_free(first);

    g_autoptr(Practice) second = open_practice();
    g_assert_cmpmem(left.cells, FIELD_MAX_CELLS, field_of(second)->cells, FIELD_MAX_CELLS);
}

static void test_starting_again_loses_only_a_game_under_way(void)
{
    scratch_empty();
    g_autoptr(Practice) practice = open_practice();
    practice_start(practice, HARD);
    g_assert_cmpuint(greedy_tally().lost, ==, 0);
    g_assert_cmpint(practice_view(practice)->me, ==, PLAYER_A);

    g_free(store_sample(AUTOSAVE, "\n", "\n"));
    practice_free(practice);
    practice = open_practice();
    practice_start(practice, (PracticeTerms){&minefield_rules, MINEFIELD_CLASSIC, OPPONENT_EASY});
    wait_for_turn(practice);
    g_assert_cmpuint(greedy_tally().lost, ==, 1);
    g_assert_cmpint(practice_view(practice)->me, ==, PLAYER_B);
    g_assert_null(read_stored(AUTOSAVE));
}

static void test_a_winning_click_counts_before_it_is_dealt(void)
{
    scratch_empty();
    g_free(store_sample(AUTOSAVE, "\n", "\n"));
    g_autoptr(Practice) practice = open_practice();
    practice_move(practice, 255);
    g_assert_cmpint(practice_view(practice)->pending_move, ==, 255);
    practice_start(practice, HARD);
    wait_for_turn(practice);
    g_assert_cmpuint(greedy_tally().won, ==, 1);
    g_assert_cmpuint(greedy_tally().lost, ==, 0);
    g_assert_null(read_stored(AUTOSAVE));
}

/* Now and then a first click opens so much that the computer wins in one turn. */
static void open_two_unfinished(Practice **first, Practice **second)
{
    for (;;) {
        scratch_empty();
        *first = open_practice();
        *second = open_on((PracticeTerms){&minefield_rules, MINEFIELD_QUICK, OPPONENT_MEDIUM});
        play_first_closed(*first);
        play_first_closed(*second);
        if (!is_over(*first) && !is_over(*second))
            return;
        practice_free(*first);
        practice_free(*second);
    }
}

static void test_two_windows_keep_a_game_each(void)
{
    Practice *first = NULL;
    Practice *second = NULL;
    open_two_unfinished(&first, &second);
    Practice *const both[] = {first, second};
    for (gsize i = 0; i < G_N_ELEMENTS(both); i++) {
        const PracticeView *view = practice_view(both[i]);
        PracticeView game;
        g_assert_true(practice_peek(practice_get_path(both[i]), &minefield_rules, &game));
        g_assert_cmpmem(position_field(&game.position)->cells, FIELD_MAX_CELLS,
                        field_of(both[i])->cells, FIELD_MAX_CELLS);
        g_assert_cmpint(game.terms.level, ==, view->terms.level);
    }
    practice_resign(second);
    g_assert_true(g_file_test(practice_get_path(first), G_FILE_TEST_EXISTS));
    practice_free(first);
    practice_free(second);

    PracticeTallies tallies;
    g_assert_true(practice_store_load_tallies(&minefield_rules, &tallies, NULL));
    g_assert_cmpuint(tallies.of[1][OPPONENT_MEDIUM].lost, ==, 1);
    g_assert_cmpuint(tallies.of[0][OPPONENT_MEDIUM].lost, ==, 0);
}

static void test_playing_on_stores_nothing(void)
{
    scratch_empty();
    Field field;
    field_init(&field, FIELD_QUICK);
    field_open(&field, 55, &(Layout){.mine = {[56] = 1}});
    g_autoptr(Practice) practice = practice_new(&(PracticeHooks){.changed = ignore_change});
    Position position;
    position_start(&position, &minefield_rules, MINEFIELD_QUICK);
    minefield_set_field(&position, &field);
    practice_play_on(practice, &position, OPPONENT_GREEDY);
    g_assert_cmpint(practice_view(practice)->me, ==, PLAYER_B);
    while (!is_over(practice)) {
        play_first_closed(practice);
        g_assert_null(read_stored(AUTOSAVE));
    }
    g_assert_cmpuint(field_of(practice)->cells[55], ==, 1);
    g_assert_null(read_stored(STATISTICS));
}

static void test_opens_version_2(void)
{
    PracticeView game;
    const char *path = g_test_get_filename(G_TEST_DIST, "data", "minefield-autosave-v2.ini", NULL);
    g_assert_true(practice_peek(path, &minefield_rules, &game));
    g_assert_cmpint(game.terms.level, ==, OPPONENT_MEDIUM);
    g_assert_true(field_shape_equal(position_field(&game.position)->shape, FIELD_QUICK));
    g_assert_cmpuint(position_field(&game.position)->score[PLAYER_B], ==, 9);

    scratch_empty();
    g_free(
        store_sample(STATISTICS, "version=1", "version=2\n[quick-medium]\nwon=4\ndrawn=0\nlost=1"));
    PracticeTallies tallies;
    g_assert_true(practice_store_load_tallies(&minefield_rules, &tallies, NULL));
    g_assert_cmpuint(tallies.of[1][OPPONENT_MEDIUM].won, ==, 4);
}

static void test_opens_version_1(void)
{
    scratch_empty();
    g_free(store_sample(AUTOSAVE, "\n", "\n"));
    g_free(store_sample(STATISTICS, "\n", "\n"));
    g_autoptr(Practice) practice = open_practice();
    practice_move(practice, 255);
    wait_for_turn(practice);
    g_assert_cmpuint(field_of(practice)->score[PLAYER_A], ==, 24);
    g_assert_cmpuint(field_of(practice)->score[PLAYER_B], ==, 26);
    g_assert_cmpuint(greedy_tally().won, ==, 3);
    g_assert_cmpuint(greedy_tally().lost, ==, 3);
}

static void test_damage_is_kept_aside(const void *data)
{
    scratch_empty();
    const char *const *damage = data;
    g_autofree char *text = store_sample(damage[0], damage[1], damage[2]);
    g_autoptr(Practice) practice = open_practice();
    g_assert_cmpuint(problems, ==, 1);
    g_assert_cmpuint(field_of(practice)->clicks, ==, 0);
    g_autofree char *name = g_strconcat(damage[0], ".damaged", NULL);
    g_autofree char *aside = read_stored(name);
    g_assert_cmpstr(aside, ==, text);
}

static void test_newer_files_are_left_alone(void)
{
    scratch_empty();
    g_autofree char *autosave = store_sample(AUTOSAVE, "version=1", "version=3");
    g_autofree char *statistics = store_sample(STATISTICS, "version=1", "version=3");
    g_autoptr(Practice) practice = open_practice();
    play_first_closed(practice);
    practice_resign(practice);
    g_assert_cmpuint(problems, >, 0);
    g_autofree char *autosave_now = read_stored(AUTOSAVE);
    g_autofree char *statistics_now = read_stored(STATISTICS);
    g_assert_cmpstr(autosave_now, ==, autosave);
    g_assert_cmpstr(statistics_now, ==, statistics);
}

int main(int argc, char **argv)
{
    static const char *const DAMAGE[][3] = {
        {AUTOSAVE, "level=greedy", "level=other"},
        {AUTOSAVE, "side=B", "side=C"},
        {AUTOSAVE, "side=B", "side=B\nfield=huge"},
        {AUTOSAVE, "side=B", "side=B\nfield=quick"},
        {AUTOSAVE, "a-secret=", "a-secret=AAAA"},
        {AUTOSAVE, "cells=", "cells=AAAA"},
        {AUTOSAVE, "id=", "other="},
        {STATISTICS, "won=5", "won=-5"},
    };
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/practice/whole-game", test_a_whole_game_replays_from_its_record);
    g_test_add_func("/practice/resume", test_resumes_where_it_was_left);
    g_test_add_func("/practice/start-again", test_starting_again_loses_only_a_game_under_way);
    g_test_add_func("/practice/last-click", test_a_winning_click_counts_before_it_is_dealt);
    g_test_add_func("/practice/two-windows", test_two_windows_keep_a_game_each);
    g_test_add_func("/practice/playing-on", test_playing_on_stores_nothing);
    g_test_add_func("/practice/version-2", test_opens_version_2);
    g_test_add_func("/practice/version-1", test_opens_version_1);
    g_test_add_func("/practice/newer", test_newer_files_are_left_alone);
    for (gsize index = 0; index < G_N_ELEMENTS(DAMAGE); index++) {
        g_autofree char *name = g_strdup_printf("/practice/damage/%zu", index);
        g_test_add_data_func(name, DAMAGE[index], test_damage_is_kept_aside);
    }
    return scratch_run_tests();
}
