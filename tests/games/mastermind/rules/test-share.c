#include <string.h>

#include "plugin/games/mastermind/rules/share.h"
#include "tests/games/mastermind/play.h"

/* Version 1 of the code for 31415 at Amateur. */
#define SAMPLE "CT8A-W45C"

static void assert_decodes_to(const char *text, MastermindSetup wanted)
{
    MastermindSetup setup = {0};
    g_assert_true(share_decode(text, &setup, NULL));
    g_assert_cmpint(setup.secret, ==, wanted.secret);
    g_assert_cmpint(setup.level, ==, wanted.level);
    g_assert_cmpint(setup.salt, ==, wanted.salt);
}

static void test_every_secret_round_trips(void)
{
    for (int n = 0; n < CODE_COUNT; n++) {
        MastermindSetup setup = {(Code)n, n / 7 % MASTERMIND_LEVELS, n / 3 % MASTERMIND_SALTS};
        g_autofree char *text = share_encode(setup);
        assert_decodes_to(text, setup);
    }
}

static void test_as_people_type_it(void)
{
    MastermindSetup setup = play_game(MASTERMIND_AMATEUR, "31415", "").setup;
    assert_decodes_to(SAMPLE, setup);
    for (setup.salt = 0; setup.salt < 100; setup.salt++) {
        g_autofree char *code = share_encode(setup);
        g_autofree char *typed = g_strdup_printf(" %.4s\u00a0– %s\u200b\n", code, code + 5);
        g_autofree char *lower = g_ascii_strdown(typed, -1);
        assert_decodes_to(g_strdelimit(g_strdelimit(lower, "0", 'O'), "1", 'l'), setup);
    }
}

static void test_every_single_slip_is_caught(void)
{
    MastermindSetup setup;
    for (size_t i = 0; i < strlen(SAMPLE); i++) {
        for (const char *symbol = "0123456789ABCDEFGHJKMNPQRSTVWXYZ-"; *symbol; symbol++) {
            char text[] = SAMPLE;
            text[i] = *symbol;
            g_assert_cmpint(share_decode(text, &setup, NULL), ==, g_str_equal(text, SAMPLE));
        }
    }
}

static void test_refusals_name_the_cause(void)
{
    const char *cases[][2] = {{"", "has 0"},
                              {SAMPLE "7", "has 9"},
                              {"ABCD-EFGЖ", "“Ж”"},
                              {"0000-0000", "typing mistake"},
                              {"MT8A-W4CQ", "newer version"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        MastermindSetup setup;
        g_autoptr(GError) error = NULL;
        g_assert_false(share_decode(cases[i][0], &setup, &error));
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mastermind/share/round-trip", test_every_secret_round_trips);
    g_test_add_func("/mastermind/share/typed", test_as_people_type_it);
    g_test_add_func("/mastermind/share/slips", test_every_single_slip_is_caught);
    g_test_add_func("/mastermind/share/refusals", test_refusals_name_the_cause);
    return g_test_run();
}
