#include "client/bot/behaviour.h"

static Field with_score(guint8 a, guint8 b)
{
    Field field;
    field_init(&field, FIELD_CLASSIC);
    field.score[PLAYER_A] = a;
    field.score[PLAYER_B] = b;
    return field;
}

static void test_draws(void)
{
    Field uneven = with_score(12, 9);
    Field early = with_score(19, 19);
    Field late = with_score(20, 20);
    g_assert_false(behaviour_accepts_draw(&uneven, PLAYER_A));
    g_assert_true(behaviour_accepts_draw(&uneven, PLAYER_B));
    g_assert_false(behaviour_accepts_draw(&early, PLAYER_A));
    g_assert_true(behaviour_accepts_draw(&late, PLAYER_A));
}

static void test_pauses(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    Field field = with_score(0, 0);
    g_assert_cmpuint(behaviour_pause_ms(&field, 0, rand), ==, 0);
    for (int i = 0; i < 100; i++)
        g_assert_cmpfloat_with_epsilon(behaviour_pause_ms(&field, 1000, rand), 1000.0, 401);
    field.clicks = 1;
    field.last_by = field.turn;
    for (int i = 0; i < 100; i++)
        g_assert_cmpfloat_with_epsilon(behaviour_pause_ms(&field, 1000, rand), 500.0, 201);
}

static void test_result_lines(void)
{
    static const struct {
        Outcome outcome;
        const char *line;
    } cases[] = {
        {{ENDING_FIELD, PLAYER_A, FALSE}, "A 26 B 21"},
        {{ENDING_DRAW, PLAYER_NONE, FALSE}, "A 26 B 21 draw"},
        {{ENDING_RESIGN, PLAYER_B, FALSE}, "A 26 B 21 resign winner B"},
        {{ENDING_CLAIM, PLAYER_A, TRUE}, "A 26 B 21 claim winner A disputed"},
    };
    Field field = with_score(26, 21);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = behaviour_result_line(&field, cases[i].outcome);
        g_assert_cmpstr(line, ==, cases[i].line);
    }
}

static void test_clock(void)
{
    g_assert_cmpuint(behaviour_pace_ms(60000, 0), ==, 60000);
    g_assert_cmpuint(behaviour_pace_ms(900, 10), ==, 900);
    g_assert_cmpuint(behaviour_pace_ms(60000, 10), ==, 2500);
}

static void test_one_sender(void)
{
    g_assert_true(behaviour_allows_another((Load){.under_way = 1, .adjourned = 1}, 8));
    g_assert_false(behaviour_allows_another((Load){.adjourned = 3}, 8));
    g_assert_false(behaviour_allows_another((Load){.under_way = 3}, 8));
    g_assert_false(behaviour_allows_another((Load){.under_way = 1}, 2));
    g_assert_true(behaviour_allows_another((Load){.adjourned = 1}, 1));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/behaviour/draws", test_draws);
    g_test_add_func("/behaviour/pauses", test_pauses);
    g_test_add_func("/behaviour/clock", test_clock);
    g_test_add_func("/behaviour/one-sender", test_one_sender);
    g_test_add_func("/behaviour/result-lines", test_result_lines);
    return g_test_run();
}
