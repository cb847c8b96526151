#include "plugin/games/minefield/table/narration.h"

#define C7 (6 * 16 + 2)

static const char *const NAMES[] = {"Alice", "<b>100%s</b>"};

static void assert_says(char *said, const char *expected)
{
    g_assert_cmpstr(said, ==, expected);
    g_free(said);
}

static void test_cells_and_moves(void)
{
    Field field;
    field_init(&field, FIELD_CLASSIC);
    Layout layout = {.mine = {[C7 - 1] = TRUE, [C7 + 1] = TRUE}};
    assert_says(narration_cell(&field, 0, NAMES), "A1, closed");
    assert_says(narration_cell(&field, 255, NAMES), "P16, closed");
    assert_says(narration_last_move(&field, NAMES), NULL);

    field_open(&field, C7, &layout);
    assert_says(narration_cell(&field, C7, NAMES), "C7, two mines nearby");
    assert_says(narration_last_move(&field, NAMES), "Alice opens C7, two mines nearby.");

    field_open(&field, C7 + 1, &layout);
    assert_says(narration_cell(&field, C7 + 1, NAMES), "D7, mine found by <b>100%s</b>");
    assert_says(narration_last_move(&field, NAMES), "<b>100%s</b> finds a mine at D7.");
    assert_says(narration_mines_left(&field), "49 mines left");

    field_open(&field, 255, &layout);
    assert_says(narration_last_move(&field, NAMES), "<b>100%s</b> opens an empty area at P16.");
}

static void test_outcomes(void)
{
    const char *const names[] = {"Alice", "Bob"};
    Position position = {.rules = &(Rules){.has_points = TRUE}, .standing.score = {11, 26}};
    const struct {
        Outcome outcome;
        const char *text;
    } cases[] = {
        {{ENDING_FIELD, PLAYER_B, FALSE}, "Bob wins against Alice, 26 to 11."},
        {{ENDING_RESIGN, PLAYER_A, FALSE}, "Alice wins: Bob resigned."},
        {{ENDING_DRAW, PLAYER_NONE, FALSE}, "Alice and Bob drew, 11 to 26."},
        {{ENDING_CLAIM, PLAYER_A, TRUE}, "The game between Alice and Bob ended in dispute."},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_says(outcome_describe(&cases[i].outcome, &position, names, PLAYER_NONE),
                    cases[i].text);
    }
}

static void test_each_side_has_its_own_headline(void)
{
    const char *const names[] = {"Alice", "Bob"};
    Field field = {.score = {11, 26}};
    Outcome outcome = {ENDING_FIELD, PLAYER_B, FALSE};
    assert_says(wording_headline(&outcome, field.score, names, PLAYER_B), "You win, 26 to 11");
    assert_says(wording_headline(&outcome, field.score, names, PLAYER_A), "Bob wins, 26 to 11");
    assert_says(wording_headline(&outcome, field.score, names, PLAYER_NONE), "Bob wins, 26 to 11");
    outcome = (Outcome){ENDING_RESIGN, PLAYER_A, FALSE};
    assert_says(wording_headline(&outcome, field.score, names, PLAYER_A), "You win");
    outcome = (Outcome){ENDING_CLAIM, PLAYER_A, TRUE};
    assert_says(wording_headline(&outcome, field.score, names, PLAYER_A), "Disputed");
    g_assert_null(wording_cause(&outcome));
}

static void test_only_certainty_is_0_or_100(void)
{
    g_assert_cmpint(narration_percent(0), ==, 0);
    g_assert_cmpint(narration_percent(1e-15), ==, 1);
    g_assert_cmpint(narration_percent(50.0 / 256), ==, 20);
    g_assert_cmpint(narration_percent(1 - 1e-15), ==, 99);
    g_assert_cmpint(narration_percent(1), ==, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/narration/cells-and-moves", test_cells_and_moves);
    g_test_add_func("/narration/outcomes", test_outcomes);
    g_test_add_func("/narration/headlines", test_each_side_has_its_own_headline);
    g_test_add_func("/narration/only-certainty-is-0-or-100", test_only_certainty_is_0_or_100);
    return g_test_run();
}
