/* A room's evening through the core: waiting, results and tournaments with real duels. */
#include "tests/core/world.h"

#include "protocol/game/attributes.h"

#define QUICK ((GameTerms){.rules = &minefield_rules, .variant = MINEFIELD_QUICK, .best_of = 1})

static User *alice;
static User *bob;
static User *carol;

static User *occupant(const char *nick)
{
    static guint serial;
    g_autofree char *address = g_strdup_printf("guest%u@test/x", serial++);
    User *user = world_user(address);
    user_join(user, nick);
    return user;
}

static User *with_window(User *user)
{
    core_open_lobby(user->core, user->bare, ROOM);
    world_wait(4 * DUEL_SECOND);
    return user;
}

static void close_window(User *user)
{
    lobby_release(user->lobby);
    g_clear_object(&user->lobby);
    g_clear_object(&user->room_duels);
}

static void gather(void)
{
    world.terms = QUICK;
    alice = with_window(occupant("Alice"));
    bob = with_window(occupant("Bob"));
    carol = with_window(occupant("Carol"));
}

static guint seeks_seen_by(const User *user)
{
    return lobby_seeks(user->lobby)->len;
}

static void put_away(User *user)
{
    match_release(user_match(user));
    g_ptr_array_set_size(user->matches, 0);
}

static void finish(User *winner, User *loser)
{
    world_wait(DUEL_SECOND);
    match_resign(user_match(loser));
    world_wait(DUEL_SECOND);
    put_away(winner);
    put_away(loser);
    world_wait(DUEL_SECOND);
}

/* The table as the user would post it, without its heading. */
static const char *table_of(User *user, gboolean of_tournament)
{
    lobby_post_table(user->lobby,
                     of_tournament ? evening_tournament(lobby_evening(user->lobby)) : NULL);
    world_settle();
    const char *rows = strchr(world.room_lines->pdata[world.room_lines->len - 1], '\n');
    g_assert_nonnull(rows);
    return rows + 1;
}

static void test_a_challenge_stands_for_latecomers(void)
{
    gather();
    User *idle = occupant("Ida");
    lobby_seek(alice->lobby, &QUICK, TRUE);
    world_wait(20 * DUEL_MINUTE);
    g_assert_cmpuint(world.room_lines->len, ==, 1);
    assert_contains((char *)world.room_lines->pdata[0], "Alice is waiting for an opponent (Quick");
    g_assert_cmpuint(alice->matches->len + bob->matches->len + idle->matches->len, ==, 0);
    g_assert_false(core_is_busy(idle->core));

    user_rename(alice, "Alicia");
    User *dave = with_window(occupant("Dave"));
    g_assert_cmpuint(seeks_seen_by(dave), ==, 1);
    g_assert_cmpuint(seeks_seen_by(bob), ==, 1);
    g_assert_true(game_terms_equal(&((Seek *)lobby_seeks(dave->lobby)->pdata[0])->terms, &QUICK));
    lobby_accept(dave->lobby, "Alicia", TRUE);
    lobby_accept(carol->lobby, "Alicia", TRUE);
    world_settle();
    world_play(user_match(alice), user_match(dave), 2);
    g_assert_cmpuint(seeks_seen_by(bob) + carol->matches->len, ==, 0);
    assert_contains(lobby_trouble(carol->lobby), "Someone else accepted");
}

static void test_a_challenge_is_withdrawn(void)
{
    gather();
    lobby_seek(alice->lobby, &QUICK, TRUE);
    world_wait(DUEL_SECOND);
    g_assert_cmpuint(seeks_seen_by(carol), ==, 1);
    world_start_room_duel(bob, alice, FALSE);
    world_settle();
    g_assert_cmpuint(seeks_seen_by(carol), ==, 0);

    User *dave = with_window(occupant("Dave"));
    for (guint leaves_room = 0; leaves_room < 2; leaves_room++) {
        lobby_seek(with_window(dave)->lobby, &QUICK, TRUE);
        world_wait(3 * DUEL_SECOND);
        g_assert_cmpuint(seeks_seen_by(carol), ==, 1);
        (leaves_room ? user_leave : close_window)(dave);
        world_settle();
        g_assert_cmpuint(seeks_seen_by(carol), ==, 0);
    }
}

static void test_the_same_terms_are_paired(void)
{
    gather();
    User *users[] = {alice, bob, carol, with_window(occupant("Dave")), occupant("Eve")};
    User *other = with_window(occupant("Otto"));
    lobby_seek(other->lobby, &GAME_TERMS_CLASSIC, TRUE);
    for (guint i = 0; i < 4; i++)
        lobby_seek(users[i]->lobby, &QUICK, TRUE);
    world_wait(10 * DUEL_SECOND);
    for (guint i = 0; i < 4; i++) {
        g_assert_cmpuint(users[i]->matches->len, ==, 1);
        assert_phase(users[i], MATCH_PLAYING);
    }
    g_assert_nonnull(lobby_own_seek(other->lobby));

    core_challenge(users[4]->core, users[4]->bare, PEER_ROOM, ROOM, NULL, TRUE,
                   &GAME_TERMS_CLASSIC);
    world_wait(3 * DUEL_SECOND);
    g_assert_cmpuint(users[4]->matches->len, ==, 1);
    world_play(user_match(users[4]), user_match(other), 2);
}

static void test_only_the_idle_are_rung(void)
{
    alice = occupant("Alice");
    bob = occupant("Bob");
    carol = with_window(occupant("Carol"));
    User *idle = occupant("Ida");
    User *caller = occupant("Dave");
    world_start_room_duel(alice, bob, FALSE);
    core_challenge(caller->core, caller->bare, PEER_ROOM, ROOM, NULL, TRUE, &QUICK);
    world_settle();
    g_assert_cmpuint(alice->matches->len + bob->matches->len + carol->matches->len, ==, 2);
    g_assert_cmpuint(seeks_seen_by(carol), ==, 1);
    assert_phase(idle, MATCH_INVITED);

    put_away(idle);
    lobby_accept(with_window(idle)->lobby, "Dave", TRUE);
    world_settle();
    world_play(user_match(caller), user_match(idle), 2);
}

static void test_players_see_how_many_watch(void)
{
    gather();
    world_start_room_duel(alice, bob, TRUE);
    User *dave = with_window(occupant("Dave"));
    g_assert_cmpuint(user_view(alice)->onlookers, ==, 0);
    Watch *first =
        room_duels_watch(carol->room_duels, room_duels_listings(carol->room_duels)->pdata[0]);
    g_autoptr(Watch) second =
        room_duels_watch(dave->room_duels, room_duels_listings(dave->room_duels)->pdata[0]);
    world_wait(2 * DUEL_SECOND);
    user_rename(dave, "David");
    world_wait(2 * DUEL_SECOND);
    g_assert_cmpuint(user_view(alice)->onlookers, ==, 2);
    g_object_unref(first);
    world_settle();
    g_assert_cmpuint(user_view(bob)->onlookers, ==, 1);
    user_leave(dave);
    world_settle();
    g_assert_cmpuint(user_view(alice)->onlookers + user_view(bob)->onlookers, ==, 0);
}

/* Neither player ever opens the window, and both have stopped before anyone asks. */
static void test_results_reach_a_latecomer(void)
{
    world.terms = QUICK;
    world.forbids_private = TRUE;
    alice = occupant("Alice");
    bob = occupant("Bob");
    core_challenge(alice->core, alice->bare, PEER_ROOM, ROOM, NULL, TRUE, &QUICK);
    world_settle();
    match_accept(user_match(bob), TRUE);
    finish(bob, alice);
    world_wait(15 * DUEL_SECOND);
    g_assert_false(core_is_busy(alice->core) || core_is_busy(bob->core));
    user_leave(alice);

    carol = with_window(occupant("Carol"));
    g_assert_cmpstr(table_of(carol, FALSE), ==, "1. Bob: 1/1\n2. Alice: 0/1");
    world_wait(15 * DUEL_SECOND);
    g_assert_false(core_is_busy(bob->core));
    g_assert_null(bob->lobby);
}

static void open_tournament(void)
{
    gather();
    lobby_call_tournament(alice->lobby, &QUICK, 3, TRUE);
    world_settle();
    lobby_choose(bob->lobby, evening_enter);
    world_wait(DUEL_SECOND);
    lobby_choose(carol->lobby, evening_enter);
    world_wait(DUEL_SECOND);
}

static void sit_down(User *starter, User *other)
{
    GameOffer offer;
    g_assert_true(evening_offer(lobby_evening(starter->lobby), &offer));
    g_assert_cmpstr(offer.opponent, ==, other->nick);
    lobby_choose(starter->lobby, evening_take_offer);
    world_wait(DUEL_SECOND);
    g_assert_cmpuint(starter->matches->len + other->matches->len, ==, 0);
    lobby_choose(other->lobby, evening_take_offer);
    world_wait(DUEL_SECOND);
    g_assert_cmpint(user_view(starter)->me, ==, PLAYER_A);
    world_play(user_match(starter), user_match(other), 2);
}

static void restart(User *user)
{
    user_stop_core(user);
    user_start_core(user);
    core_resume(user->core, user->bare, ROOM);
    world_wait(4 * DUEL_SECOND);
}

static void test_a_tournament_survives(void)
{
    open_tournament();
    sit_down(bob, carol);
    restart(bob);
    user_rename(carol, "Caro");
    close_window(alice);
    finish(bob, carol);

    g_assert_nonnull(alice->lobby);
    restart(alice);
    g_assert_null(alice->lobby);
    lobby_choose(bob->lobby, evening_take_offer);
    world_wait(4 * DUEL_SECOND);
    g_assert_nonnull(alice->lobby);
    lobby_choose(alice->lobby, evening_take_offer);
    finish(bob, alice);

    user_leave(carol);
    world_wait(DUEL_MINUTE);
    user_join(carol, "Carol");
    world_wait(4 * DUEL_SECOND);
    sit_down(carol, alice);
    finish(alice, carol);

    User *everyone[] = {alice, bob, carol, with_window(occupant("Dave"))};
    for (gsize i = 0; i < G_N_ELEMENTS(everyone); i++) {
        g_assert_cmpint(evening_tournament(lobby_evening(everyone[i]->lobby))->stage, ==,
                        TOURNAMENT_FINISHED);
        g_assert_cmpstr(table_of(everyone[i], TRUE), ==,
                        "1. Bob: 2/2\n2. Alice: 1/2\n3. Carol: 0/2");
    }
}

static void test_a_tournament_ends_without_its_organiser(void)
{
    open_tournament();
    user_leave(alice);
    sit_down(bob, carol);
    finish(carol, bob);
    world_wait(EVENING_PATIENCE);
    g_assert_cmpint(evening_tournament(lobby_evening(bob->lobby))->stage, ==, TOURNAMENT_FINISHED);
    user_join(alice, "Alice");
    world_wait(10 * DUEL_SECOND);
    g_assert_cmpstr(table_of(alice, TRUE), ==, "1. Carol: 2/2\n2. Bob: 1/2\n3. Alice: 0/2");
}

static void test_one_who_never_sits_down_is_withdrawn(void)
{
    open_tournament();
    lobby_choose(bob->lobby, evening_take_offer);
    world_wait(EVENING_PATIENCE);
    g_assert_false(evening_is_entered(lobby_evening(carol->lobby)));
    sit_down(alice, bob);
    lobby_choose(carol->lobby, evening_enter);
    finish(alice, bob);
    sit_down(bob, carol);
}

static void test_the_room_reads_each_result_and_the_winner_once(void)
{
    open_tournament();
    sit_down(bob, carol);
    GameId first = duel_state(match_duel(user_match(bob)))->id;
    finish(bob, carol);
    TournamentPlace place;
    g_assert_true(evening_place_of(lobby_evening(bob->lobby), &first, &place));
    g_assert_cmpuint(place.round * 100 + place.rounds * 10 + place.standing->rank, ==, 131);
    g_assert_true(place.has_games_left);
    sit_down(alice, bob);
    finish(bob, alice);
    sit_down(carol, alice);
    match_resign(user_match(carol));
    world_wait(2 * DUEL_SECOND);
    user_leave(alice);
    world_wait(DUEL_MINUTE);
    restart(bob);
    user_join(alice, "Alice");
    world_wait(DUEL_MINUTE);
    g_assert_cmpuint(world.room_lines->len, ==, 1 + 3 + 1);
    g_assert_cmpstr(
        world.room_lines->pdata[4], ==,
        "MineField: Bob wins the tournament\n1. Bob: 2/2\n2. Alice: 1/2\n3. Carol: 0/2");
}

static void test_a_line_names_its_game_once(void)
{
    gather();
    lobby_seek(alice->lobby, &(GameTerms){.rules = rules_find("four"), .best_of = 1}, TRUE);
    world_wait(DUEL_SECOND);
    g_assert_cmpstr(
        world.room_lines->pdata[0], ==,
        "Alice is waiting for an opponent (Four in a Row, no clock). Play with Parlour.");
    User *idle = occupant("Ida");
    core_challenge(bob->core, bob->bare, PEER_ROOM, ROOM, NULL, TRUE, &QUICK);
    world_wait(DUEL_SECOND);
    assert_phase(idle, MATCH_INVITED);
    g_assert_cmpuint(world.room_lines->len, ==, 2);
    g_assert_cmpuint(bob->notes->len + idle->notes->len, ==, 0);
}

static void test_a_bot_is_marked_and_can_be_left_out(void)
{
    static const ComputerManner easy = {.level = OPPONENT_EASY};
    alice = with_window(occupant("Alice"));
    User *bot = occupant("Bot");
    core_set_computer(bot->core, &easy);
    with_window(bot);
    Evening *evening = lobby_evening(alice->lobby);
    const PublicKey *key = evening_key(lobby_evening(bot->lobby));
    g_assert_cmpstr(evening_companion(evening, key)->level, ==, "easy");
    for (gboolean with_bots = FALSE; with_bots <= TRUE; with_bots++) {
        lobby_choose(alice->lobby, evening_withdraw);
        lobby_call_tournament(alice->lobby, &QUICK, 3, with_bots);
        world_wait(2 * DUEL_SECOND);
        lobby_choose(bot->lobby, evening_enter);
        world_wait(2 * DUEL_SECOND);
        g_assert_cmpuint(evening_tournament(evening)->count, ==, 1 + with_bots);
    }
    g_assert_cmpstr(overview_level(evening_overview(evening), key), ==, "easy");
}

static void add_tests(void)
{
    world_add_test("/lobby/standing", test_a_challenge_stands_for_latecomers);
    world_add_test("/lobby/withdrawing", test_a_challenge_is_withdrawn);
    world_add_test("/lobby/pairing", test_the_same_terms_are_paired);
    world_add_test("/lobby/ringing", test_only_the_idle_are_rung);
    world_add_test("/lobby/onlookers", test_players_see_how_many_watch);
    world_add_test("/lobby/latecomer", test_results_reach_a_latecomer);
    world_add_test("/lobby/tournament", test_a_tournament_survives);
    world_add_test("/lobby/organiser-leaves", test_a_tournament_ends_without_its_organiser);
    world_add_test("/lobby/lines", test_the_room_reads_each_result_and_the_winner_once);
    world_add_test("/lobby/game-named-once", test_a_line_names_its_game_once);
    world_add_test("/lobby/bots", test_a_bot_is_marked_and_can_be_left_out);
    world_add_test("/lobby/no-show", test_one_who_never_sits_down_is_withdrawn);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
