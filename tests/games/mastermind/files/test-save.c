#include <string.h>

#include "plugin/games/mastermind/files/save.h"
#include "tests/games/mastermind/play.h"

static char *read_sample(void)
{
    char *text = NULL;
    const char *path =
        g_test_get_filename(G_TEST_DIST, "data", "mastermind", "v1.mastermind", NULL);
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static Mastermind sample_game(void)
{
    Mastermind game = play_game(MASTERMIND_AMATEUR, "31415", "11223 45566 17384");
    mastermind_set_peg(&game, 0, 2);
    mastermind_set_peg(&game, 3, 7);
    mastermind_toggle_hold(&game, 0);
    return game;
}

static char *text_of(const Mastermind *game)
{
    g_autoptr(GKeyFile) file = save_to_key_file(game);
    return g_key_file_to_data(file, NULL, NULL);
}

static void assert_same(const Mastermind *a, const Mastermind *b)
{
    g_assert_cmpint(a->setup.secret, ==, b->setup.secret);
    g_assert_cmpint(a->setup.level, ==, b->setup.level);
    g_assert_cmpint(a->guess_count, ==, b->guess_count);
    g_assert_cmpint(a->helped, ==, b->helped);
    g_assert_cmpmem(a->guesses, sizeof a->guesses, b->guesses, sizeof b->guesses);
    g_assert_cmpmem(a->draft, sizeof a->draft, b->draft, sizeof b->draft);
    g_assert_cmpmem(a->held, sizeof a->held, b->held, sizeof b->held);
}

static void assert_opens_as(const char *data, gsize length, Mastermind wanted)
{
    Mastermind game;
    g_autoptr(GError) error = NULL;
    save_parse(data, length, &game, &error);
    g_assert_no_error(error);
    assert_same(&game, &wanted);
}

static void test_version_1_opens(void)
{
    g_autofree char *text = read_sample();
    assert_opens_as(text, strlen(text), sample_game());
    g_assert_null(strstr(text, "31415"));
}

static void test_opens_after_notepad(void)
{
    g_autofree char *text = read_sample();
    g_autoptr(GString) edited = g_string_new(text);
    g_string_replace(edited, "=1\n", "='1' # mine\n", 0);
    g_string_replace(edited, "3--8-", "\"3--8-\"", 0);
    g_string_replace(edited, "\n", " \r\n", 0);
    g_string_replace(edited, "=", " = ", 0);
    g_string_ascii_up(edited);
    gsize length = 0;
    g_autofree char *wide = g_convert(edited->str, -1, "UTF-16", "UTF-8", NULL, &length, NULL);
    assert_opens_as(wide, length, sample_game());
}

static void test_every_stage_round_trips(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 8; round++) {
        Mastermind game =
            mastermind_start(mastermind_random_setup(round % MASTERMIND_LEVELS, random));
        game.helped = round % 3 == 0;
        while (mastermind_state(&game) == MASTERMIND_PLAYING) {
            mastermind_evaluate(&game);
            int place = g_rand_int_range(random, 0, CODE_PEGS);
            mastermind_set_peg(&game, place, g_rand_int_range(random, -1, CODE_COLOURS));
            mastermind_toggle_hold(&game, g_rand_int_range(random, 0, 4 * CODE_PEGS));
            g_autofree char *text = text_of(&game);
            assert_opens_as(text, strlen(text), game);
        }
    }
}

static void test_day_and_giving_up(void)
{
    Mastermind game = save_game_of_day("2027-01-31");
    char digits[CODE_PEGS + 1];
    code_to_digits(game.setup.secret, digits);
    /* Other versions and machines must deal just this. */
    g_assert_cmpstr(digits, ==, "46755");
    mastermind_set_peg(&game, 0, 1);
    g_assert_true(mastermind_give_up(&game));
    g_assert_false(mastermind_give_up(&game) || mastermind_set_peg(&game, 0, 1));

    g_autofree char *text = text_of(&game);
    Mastermind loaded;
    g_assert_true(save_parse(text, strlen(text), &loaded, NULL));
    g_assert_cmpint(mastermind_state(&loaded), ==, MASTERMIND_LOST);
    g_assert_cmpstr(loaded.day, ==, "2027-01-31");
    *strstr(text, "2027") = '3';
    g_assert_false(save_parse(text, strlen(text), &loaded, NULL));
}

/* Damage is either refused, leaving the current game alone, or harmless. */
static gboolean is_refused(const char *data, gsize length)
{
    Mastermind current = play_game(MASTERMIND_EXPERT, "88888", "12345");
    Mastermind game = current;
    g_autoptr(GError) error = NULL;
    gboolean opened = save_parse(data, length, &game, &error);
    Mastermind wanted = opened ? sample_game() : current;
    assert_same(&game, &wanted);
    g_assert_cmpint(opened, ==, error == NULL);
    return !opened;
}

static void test_damage_is_never_misread(void)
{
    g_autofree char *text = read_sample();
    gsize length = strlen(text);
    for (gsize i = 0; i < length - 1; i++) {
        g_assert_true(is_refused(text, i));
        for (int bit = 0; bit < 8; bit++) {
            g_autofree char *flipped = g_strdup(text);
            flipped[i] = (char)(flipped[i] ^ 1 << bit);
            is_refused(flipped, length);
        }
    }
}

static void test_refusals_name_the_cause(void)
{
    static const struct {
        const char *from, *to;
        int code;
        const char *cause;
    } cases[] = {
        {"[mastermind]", "[puzzle]", SAVE_ERROR_FOREIGN, "not a saved Mastermind game"},
        {"version=1", "version=2", SAVE_ERROR_NEWER, "newer version"},
        {"45566", "45569", SAVE_ERROR_DAMAGED, "“guesses”"},
        {"45566", "31415", SAVE_ERROR_DAMAGED, "“guesses”"},
        {"45566", "45567", SAVE_ERROR_DAMAGED, "changed"},
        {"held=x-", "held=xx", SAVE_ERROR_DAMAGED, "“held”"},
        {"draft=", "draft", SAVE_ERROR_DAMAGED, "broken"},
    };
    g_autofree char *text = read_sample();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) edited = g_string_new(text);
        g_string_replace(edited, cases[i].from, cases[i].to, 1);
        Mastermind game;
        g_autoptr(GError) error = NULL;
        g_assert_false(save_parse(edited->str, edited->len, &game, &error));
        g_assert_error(error, SAVE_ERROR, cases[i].code);
        g_assert_nonnull(strstr(error->message, cases[i].cause));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mastermind/save/version-1", test_version_1_opens);
    g_test_add_func("/mastermind/save/notepad", test_opens_after_notepad);
    g_test_add_func("/mastermind/save/round-trip", test_every_stage_round_trips);
    g_test_add_func("/mastermind/save/day-and-giving-up", test_day_and_giving_up);
    g_test_add_func("/mastermind/save/damage", test_damage_is_never_misread);
    g_test_add_func("/mastermind/save/refusals", test_refusals_name_the_cause);
    return g_test_run();
}
