#include "plugin/core/disk/history.h"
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
        assert_terms(&terms, "Quick field, 30 seconds a move, best of 3");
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

    g_assert_true(last_terms_with("--game four --clock 30", &terms, NULL));
    last_terms_set(&terms);
    terms = last_terms_get();
    assert_terms(&terms, "Four in a Row, 30 seconds a move, best of 5");
    g_assert_true(last_terms_with("", &terms, NULL));
    assert_terms(&terms, "Quick field, 30 seconds a move, best of 5");
    g_assert_false(last_terms_with("--game four --field quick", &terms, NULL));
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
    g_assert_cmpuint(
        position_field(&user_view(bob)->position)->score[user_view(bob)->outcome.winner], ==, 10);
    g_autoptr(Record) record = match_to_record(user_match(bob));
    g_assert_cmpuint(record->variant, ==, MINEFIELD_QUICK);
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
    assert_terms(&user_view(bob)->terms, "Quick field, 60 seconds a move");
    match_accept(user_match(bob), FALSE);
    world_settle();
    world_play(user_match(alice), user_match(bob), 3);
    g_assert_cmpuint(alice->matches->len, ==, 1);
}

static void test_change_adds_no_line(void)
{
    meet("");
    world_challenge(alice, bob);
    world_settle();
    g_autofree char *first = g_strdup(bob->notes->str);
    assert_contains(first, "challenges you");
    for (const char *const *words = (const char *[]){"quick", "clock 10", NULL}; *words; words++) {
        GameTerms terms = terms_of(*words);
        match_set_terms(user_match(alice), &terms);
        world_settle();
        g_assert_true(game_terms_equal(&user_view(bob)->terms, &terms));
    }
    g_assert_cmpstr(bob->notes->str, ==, first);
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

static void test_clock_runs_out(void)
{
    meet("quick clock 10");
    world_start_duel(alice, bob);
    g_assert_cmpint(user_view(alice)->clock_ends_at, ==, clock_now() + 10 * DUEL_SECOND);
    g_assert_cmpint(user_view(bob)->clock_ends_at, ==, user_view(alice)->clock_ends_at);
    world_wait(10 * DUEL_SECOND - 1);
    g_assert_cmpuint(position_field(&user_view(bob)->position)->clicks, ==, 0);
    world_wait(1);
    g_assert_cmpuint(position_field(&user_view(bob)->position)->clicks, ==, 1);
    g_assert_cmpuint(user_view(bob)->late_clicks[PLAYER_A], ==, 1);

    world_give_turn(alice, bob);
    world_play(user_match(alice), user_match(bob), 1);
    g_assert_cmpuint(user_view(bob)->late_clicks[PLAYER_A], ==, 0);
    for (guint late = 1; late <= DUEL_LATE_CLICKS; late++) {
        world_give_turn(alice, bob);
        world_wait(user_view(alice)->clock_ends_at - clock_now());
        g_assert_cmpuint(user_view(bob)->late_clicks[PLAYER_A], ==, late);
    }
    assert_status(alice, "bob wins: you ran out of time three times in a row.");
    assert_status(bob, "You win: alice ran out of time three times in a row.");
}

static void test_clock_and_absence(void)
{
    meet("quick clock 30");
    world_start_duel(alice, bob);
    user_disconnect(alice);
    world_wait(45 * DUEL_SECOND);
    user_connect(alice);
    world_wait(9 * DUEL_SECOND);
    g_assert_cmpuint(position_field(&user_view(bob)->position)->clicks, ==, 0);
    user_disconnect(alice);
    world_wait(35 * DUEL_SECOND);
    g_assert_false(user_view(bob)->can_claim);
    world_wait(DUEL_SECOND);
    match_claim(user_match(bob));
    user_connect(alice);
    world_settle();
    assert_status(alice, "bob wins: you were away for too long.");
}

static void test_adjournment_stops_the_clock(void)
{
    meet("quick clock 10");
    world_start_duel(alice, bob);
    match_offer_adjournment(user_match(alice));
    match_offer_adjournment(user_match(bob));
    world_wait(DUEL_MOVE_TIME);
    g_assert_cmpint(user_view(alice)->clock_ends_at + user_view(bob)->clock_ends_at, ==, 0);
    g_assert_cmpuint(position_field(&user_view(bob)->position)->clicks, ==, 0);
}

static void test_onlooker_sees_the_clock(void)
{
    meet("quick clock 30");
    User *carol = world_user("carol@test/desk");
    user_join(alice, "Alice");
    user_join(bob, "Bob");
    user_join(carol, "Carol");
    world_start_room_duel(alice, bob, TRUE);
    world_wait(12 * DUEL_SECOND);
    core_open_lobby(carol->core, carol->bare, ROOM);
    world_wait(2 * DUEL_SECOND);
    g_autoptr(Watch) watch =
        room_duels_watch(carol->room_duels, room_duels_listings(carol->room_duels)->pdata[0]);
    world_wait(2 * DUEL_SECOND);
    g_assert_cmpint(ABS(watch_view(watch)->clock_ends_at - user_view(bob)->clock_ends_at), <=,
                    DUEL_SECOND);
    world_wait(15 * DUEL_SECOND);
    assert_same_field(watch_view(watch), user_view(bob));
    g_assert_cmpint(watch_view(watch)->clock_ends_at, ==, user_view(bob)->clock_ends_at);
    g_assert_cmpuint(watch_view(watch)->late_clicks[PLAYER_A], ==, 1);
    g_assert_cmpuint(user_count_sent(alice, "<snapshot ") + user_count_sent(alice, "<listing "), ==,
                     0);
}

static void assert_series(const User *user, guint played, guint won, guint lost)
{
    const MatchView *view = user_view(user);
    g_assert_cmpuint(view->series.played, ==, played);
    g_assert_cmpuint(view->series.wins[view->me], ==, won);
    g_assert_cmpuint(view->series.wins[player_other(view->me)], ==, lost);
}

static void lose(User *user)
{
    assert_phase(user, MATCH_PLAYING);
    match_resign(user_match(user));
    world_wait(DUEL_SECOND);
}

static guint count_unfinished(UnfinishedKind kind)
{
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) duels = history_unfinished(problems);
    guint count = 0;
    for (guint i = 0; i < duels->len; i++)
        count += ((UnfinishedDuel *)duels->pdata[i])->kind == kind;
    return count;
}

static void test_series(void)
{
    meet("quick best of 3");
    world_start_duel(alice, bob);
    lose(bob);
    g_assert_true(user_view(bob)->series_goes_on);
    g_assert_cmpint(user_view(bob)->next_game_at, >, clock_now());
    world_wait(10 * DUEL_SECOND);
    assert_status(bob, "Your turn.");
    assert_series(alice, 1, 1, 0);
    g_assert_null(strstr(bob->notes->str, "Waiting for"));
    g_assert_null(strstr(strstr(alice->notes->str, "Waiting for") + 1, "Waiting for"));
    lose(alice);

    user_stop_core(alice);
    user_stop_core(bob);
    g_assert_cmpuint(count_unfinished(UNFINISHED_SERIES), ==, 2);
    user_start_core(alice);
    user_start_core(bob);
    world_wait(3 * DUEL_SECOND);
    assert_status(alice, "Your turn.");
    assert_series(bob, 2, 1, 1);
    lose(alice);
    assert_series(bob, 3, 2, 1);
    assert_contains(bob->notes->str, "MineField: You win the series 2–1");
    g_assert_false(user_view(bob)->series_goes_on);
    world_wait(DUEL_MINUTE);
    assert_phase(bob, MATCH_OVER);
    g_assert_cmpuint(count_unfinished(UNFINISHED_SERIES), ==, 0);
}

static void test_series_put_away(void)
{
    meet("best of 5");
    world_start_duel(alice, bob);
    lose(alice);
    match_release(user_match(alice));
    match_release(user_match(bob));
    world_wait(DUEL_MINUTE);
    g_assert_false(core_is_busy(alice->core));
    world.terms = GAME_TERMS_CLASSIC;
    world_challenge(alice, bob);
    world_wait(5 * DUEL_SECOND);
    assert_status(bob, "alice (alice@test) asks for the next game of your series at MineField.");
    assert_series(bob, 1, 1, 0);

    match_decline(user_match(bob));
    world_wait(DUEL_SECOND);
    g_assert_cmpuint(count_unfinished(UNFINISHED_SERIES), ==, 0);
}

static void test_false_series_score(void)
{
    meet("best of 3");
    world_start_duel(alice, bob);
    lose(alice);
    Terms terms = duel_next_terms(match_duel(user_match(alice)));
    terms.series = series_swap_roles(terms.series);
    Entrant entrant = {.name = "alice"};
    g_autoptr(Duel) duel =
        duel_new_challenge(&(GameId){{1}}, PLAYER_B, &terms, &entrant, clock_now());
    g_autoptr(GKeyFile) file = g_key_file_new();
    duel_set_online(duel, TRUE, clock_now());
    duel_save(duel, file);
    duel_stored(duel);
    g_autoptr(XmlNode) challenge = duel_next_message(duel, NULL, NULL, clock_now());
    g_autofree char *text = stanza_wrap(challenge, ROUTE_DIRECT, bob->address);
    user_send(alice, text);
    world_settle();
    assert_contains(user_last_sent(bob, "<decline"), "reason='invalid'");
}

static void test_head_to_head(void)
{
    meet("quick");
    world_start_duel(alice, bob);
    lose(bob);
    match_rematch(user_match(alice));
    match_rematch(user_match(bob));
    world_settle();
    g_assert_cmpuint(user_view(alice)->head_to_head.won, ==, 1);
    lose(alice);
    g_assert_cmpuint(user_view(alice)->head_to_head.won, ==, 1);
    g_assert_cmpuint(user_view(alice)->head_to_head.lost, ==, 1);
}

static void challenge_for_later(void)
{
    meet("quick");
    user_disconnect(bob);
    core_set_sees_presence(alice->core, alice->bare, bob->bare, TRUE);
    world_challenge(alice, bob);
    world_wait(DUEL_MOVE_TIME);
    assert_status(alice,
                  "bob is offline. The challenge is kept, and rings when you are both online.");
    g_assert_cmpuint(user_count_sent(alice, "<challenge"), ==, 1);
    match_release(user_match(alice));
    world_wait(DUEL_MINUTE);
    g_assert_false(core_is_busy(alice->core));
    g_assert_cmpuint(count_unfinished(UNFINISHED_CHALLENGE), ==, 1);
}

/* As the bridge does. */
static void bring_bob_online(void)
{
    user_connect(bob);
    core_resume(alice->core, alice->bare, bob->bare);
    world_wait(DUEL_MINUTE);
}

static void test_for_later(void)
{
    challenge_for_later();
    user_stop_core(alice);
    user_disconnect(alice);
    world_sleep(DUEL_KEPT_TIME / 2);
    user_connect(alice);
    user_start_core(alice);
    bring_bob_online();
    g_assert_cmpuint(alice->matches->len, ==, 0);
    assert_terms(&user_view(bob)->terms, "Quick field, no clock");
    match_accept(user_match(bob), FALSE);
    world_settle();
    world_play(user_match(alice), user_match(bob), 2);
}

static void test_for_later_is_cancelled(void)
{
    challenge_for_later();
    match_cancel(core_find_match(alice->core, alice->bare, MATCH_CALLING, bob->bare));
    world_challenge(alice, bob);
    g_autoptr(GPtrArray) duels = history_unfinished(NULL);
    g_assert_cmpuint(duels->len, ==, 1);
    const char *path = ((UnfinishedDuel *)duels->pdata[0])->path;
    g_assert_false(history_cancel_challenge(path, NULL));
    match_release(user_match(alice));
    world_wait(DUEL_MINUTE);
    g_assert_true(history_cancel_challenge(path, NULL));
    bring_bob_online();
    g_assert_cmpuint(bob->matches->len, ==, 0);
}

static void add_tests(void)
{
    world_add_test("/terms/as-people-type-them", test_as_people_type_them);
    world_add_test("/terms/last-used", test_last_used);
    world_add_test("/terms/quick-game", test_quick_game);
    world_add_test("/terms/change-crosses-accept", test_change_crosses_accept);
    world_add_test("/terms/change-adds-no-line", test_change_adds_no_line);
    world_add_test("/terms/crossing-with-other-terms", test_crossing_with_other_terms);
    world_add_test("/terms/clock-runs-out", test_clock_runs_out);
    world_add_test("/terms/clock-and-absence", test_clock_and_absence);
    world_add_test("/terms/adjournment-stops-the-clock", test_adjournment_stops_the_clock);
    world_add_test("/terms/onlooker-sees-the-clock", test_onlooker_sees_the_clock);
    world_add_test("/terms/series", test_series);
    world_add_test("/terms/series-put-away", test_series_put_away);
    world_add_test("/terms/false-series-score", test_false_series_score);
    world_add_test("/terms/head-to-head", test_head_to_head);
    world_add_test("/terms/for-later", test_for_later);
    world_add_test("/terms/for-later-is-cancelled", test_for_later_is_cancelled);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
