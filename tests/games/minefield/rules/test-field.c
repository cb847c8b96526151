#include "tests/games/minefield/rules/fixtures.h"

static void assert_shows(const Field *field, const char *expected)
{
    g_autofree char *text = field_to_text(field);
    g_assert_cmpstr(text, ==, expected);
}

static void test_turns(void)
{
    const Layout layout = {.mine = {[0] = 1, [3] = 1, [11] = 1}};
    Field field;
    field_init(&field, (FieldShape){4, 3, 3});

    field_open(&field, 0, &layout);
    g_assert_cmpint(field.turn, ==, PLAYER_A);
    field_open(&field, 1, &layout);
    g_assert_cmpint(field.turn, ==, PLAYER_B);
    g_assert_cmpint(field.last_by, ==, PLAYER_A);
    assert_shows(&field, "A1..\n....\n....\n");
    g_assert_false(field_can_open(&field, 0));
    g_assert_false(field_can_open(&field, 1));
    g_assert_false(field_can_open(&field, 12));

    field_open(&field, 3, &layout);
    g_assert_cmpint(field_leader(&field), ==, PLAYER_NONE);
    field_open(&field, 8, &layout);
    assert_shows(&field, "A1.B\n112.\n001.\n");
    g_assert_cmpint(field.turn, ==, PLAYER_A);
    g_assert_cmpint(field.last_cell, ==, 8);
    g_assert_cmpuint(field.clicks, ==, 4);
    g_assert_cmpuint(field_mines_left(&field), ==, 1);
}

static void test_endings(void)
{
    Field field;
    field_init(&field, FIELD_CLASSIC);
    field.score[PLAYER_A] = 25;
    field.score[PLAYER_B] = 24;
    g_assert_false(field_is_finished(&field));

    field.score[PLAYER_B] = 25;
    g_assert_true(field_is_finished(&field));
    g_assert_cmpint(field_leader(&field), ==, PLAYER_NONE);

    field.score[PLAYER_A] = 0;
    field.score[PLAYER_B] = 26;
    g_assert_true(field_is_finished(&field));
    g_assert_cmpint(field_leader(&field), ==, PLAYER_B);
    g_assert_false(field_can_open(&field, 0));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/field/turns", test_turns);
    g_test_add_func("/field/endings", test_endings);
    return g_test_run();
}
