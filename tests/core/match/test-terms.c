#include "plugin/core/last-terms.h"
#include "tests/core/world.h"

static User *alice;
static User *bob;

static GameTerms terms_of(const char *words)
{
    GameTerms terms = GAME_TERMS_CLASSIC;
    g_assert_true(game_terms_parse(&terms, words, NULL));
    return terms;
}

static void assert_terms(const GameTerms *terms, const char *wanted)
{
    g_autofree char *line = game_terms_describe(terms);
    g_assert_cmpstr(line, ==, wanted);
}

static void meet(const char *words)
{
    world.terms = terms_of(words);
    alice = world_user("alice@test/desk");
    bob = world_user("bob@test/desk");
}

static void test_as_people_type_them(void)
{
    const char *const ways[] = {"--field quick --clock 30 --best-of 3",
                                "Quick,  clock=30s, best of 3 ",
                                "--best-of=3 FIELD=QUICK clock none clock 30"};
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        GameTerms terms = terms_of(ways[i]);
        assert_terms(&terms, "Quick field, 30 seconds a click, best of 3");
    }
    const char *const refused[][2] = {
        {"--field huge", "classic or quick"}, {"quick --clock 45", "10, 30 or 60"},
        {"--clock", "10, 30 or 60"},          {"--clock -10", "10, 30 or 60"},
        {"best of 2", "1, 3 or 5"},           {"fast", "--best-of 1|3|5"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(GError) error = NULL;
        GameTerms terms = GAME_TERMS_CLASSIC;
        g_assert_false(game_terms_parse(&terms, refused[i][0], &error));
        assert_contains(error->message, refused[i][1]);
        assert_terms(&terms, "Classic field, no clock");
    }
}

static void test_last_used(void)
{
    GameTerms terms = last_terms_get();
    g_assert_true(game_terms_are_classic(&terms));
    terms = terms_of("quick best of 5");
    last_terms_set(&terms);
    terms = last_terms_get();
    assert_terms(&terms, "Quick field, no clock, best of 5");
}

static void test_quick_game(void)
{
    meet("quick");
    world_start_duel(alice, bob);
    assert_contains(user_last_sent(alice, "<challenge"), "version='2'");
    world_play(user_match(alice), user_match(bob), 3);
    user_stop_core(bob);
    user_start_core(bob);
    world_settle();
    world_play(user_match(alice), user_match(bob), FIELD_MAX_CELLS);
    g_assert_cmpuint(user_view(bob)->field.score[user_view(bob)->outcome.winner], ==, 10);
    g_autoptr(Record) record = match_to_record(user_match(bob));
    g_assert_true(field_shape_equal(record->shape, FIELD_QUICK));
}

static void test_change_crosses_accept(void)
{
    meet("");
    world_challenge(alice, bob);
    world_settle();
    assert_contains(user_last_sent(alice, "<challenge"), "version='1'");
    Match *first = user_match(bob);
    GameTerms terms = terms_of("quick clock 60");
    match_accept(first, FALSE);
    match_set_terms(user_match(alice), &terms);
    world_settle();
    g_assert_true(match_view(first)->superseded);
    assert_phase(alice, MATCH_CALLING);
    assert_terms(&user_view(bob)->terms, "Quick field, 60 seconds a click");
    match_accept(user_match(bob), FALSE);
    world_settle();
    world_play(user_match(alice), user_match(bob), 3);
    g_assert_cmpuint(alice->matches->len, ==, 1);
}

static void test_crossing_with_other_terms(void)
{
    meet("");
    world_challenge(alice, bob);
    world.terms = terms_of("clock 10");
    world_challenge(bob, alice);
    world_settle();
    assert_phase(alice, MATCH_INVITED);
    assert_phase(bob, MATCH_INVITED);
}

static void test_old_peer(void)
{
    meet("best of 3");
    user_stop_core(bob);
    world_challenge(alice, bob);
    g_autofree char *decline = g_strdup_printf(
        "<message to='alice@test/desk'><decline xmlns='%s' id='%s' reason='unsupported'/></message>",
        NS_DUEL, user_view(alice)->id);
    user_send(bob, decline);
    world_settle();
    g_assert_true(user_view(alice)->peer_is_old);
    user_start_core(bob);
    match_play_classic(user_match(alice));
    world_settle();
    assert_contains(user_last_sent(alice, "<challenge"), "version='1'");
    match_accept(user_match(bob), FALSE);
    world_settle();
    world_play(user_match(alice), user_match(bob), 2);
}

static void add_tests(void)
{
    world_add_test("/terms/as-people-type-them", test_as_people_type_them);
    world_add_test("/terms/last-used", test_last_used);
    world_add_test("/terms/quick-game", test_quick_game);
    world_add_test("/terms/change-crosses-accept", test_change_crosses_accept);
    world_add_test("/terms/crossing-with-other-terms", test_crossing_with_other_terms);
    world_add_test("/terms/old-peer", test_old_peer);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
