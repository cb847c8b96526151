#include "client/bot/behaviour.h"
#include "plugin/core/seats/computer/computer-seat.h"
#include "tests/games/registered.h"

static Position with_score(guint8 a, guint8 b)
{
    Position position;
    position_start(&position, &minefield_rules, MINEFIELD_CLASSIC);
    Field *field = &((MinefieldState *)position.state.bytes)->field;
    field->score[PLAYER_A] = a;
    field->score[PLAYER_B] = b;
    position.standing = minefield_standing(&position);
    return position;
}

static gboolean accepts_draw(Position *position, Player on_turn)
{
    ((MinefieldState *)position->state.bytes)->field.turn = on_turn;
    return minefield_rules.takes_draw(position);
}

static void test_draws(void)
{
    Position uneven = with_score(12, 9);
    Position early = with_score(19, 19);
    Position late = with_score(20, 20);
    g_assert_false(accepts_draw(&uneven, PLAYER_A));
    g_assert_true(accepts_draw(&uneven, PLAYER_B));
    g_assert_false(accepts_draw(&early, PLAYER_A));
    g_assert_true(accepts_draw(&late, PLAYER_A));
}

static void test_pauses(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    Position field = with_score(0, 0);
    g_assert_cmpuint(computer_pause_ms(&field, 0, 0, rand), ==, 0);
    for (int i = 0; i < 100; i++)
        g_assert_cmpfloat_with_epsilon(computer_pause_ms(&field, 1000, 0, rand), 1000.0, 401);
    field.last_by = field.standing.turn;
    for (int i = 0; i < 100; i++)
        g_assert_cmpfloat_with_epsilon(computer_pause_ms(&field, 1000, 0, rand), 500.0, 201);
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
    Position field = with_score(26, 21);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = behaviour_result_line(&field, cases[i].outcome);
        g_assert_cmpstr(line, ==, cases[i].line);
    }
}

static guint pause_under(guint pace_ms, guint clock)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    Position start = with_score(0, 0);
    return computer_pause_ms(&start, pace_ms, clock, rand);
}

static void test_clock(void)
{
    g_assert_cmpuint(pause_under(60000, 0), >=, 36000);
    g_assert_cmpuint(pause_under(900, 10), ==, pause_under(900, 0));
    g_assert_cmpuint(pause_under(60000, 10), ==, pause_under(2500, 0));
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
