#include "plugin/core/disk/history.h"
#include "tests/core/world.h"

static User *alice;
static User *bob;
static User *carol;

/* Strangers to each other, as in an anonymous room. */
static User *occupant(const char *nick, gboolean is_visitor)
{
    static guint serial;
    g_autofree char *address = g_strdup_printf("stranger%u@test/x", serial++);
    User *user = world_user(address);
    user->is_visitor = is_visitor;
    user_join(user, nick);
    return user;
}

static void gather(void)
{
    alice = occupant("Alice", FALSE);
    bob = occupant("Bob", FALSE);
    carol = occupant("Carol", FALSE);
}

static void begin(gboolean watchable)
{
    gather();
    world_start_room_duel(alice, bob, watchable);
    world_play(user_match(alice), user_match(bob), 6);
}

static const GPtrArray *list_games(User *user)
{
    core_open_lobby(user->core, user->bare, ROOM);
    world_wait(DUEL_SECOND);
    return room_duels_listings(user->room_duels);
}

static Watch *watch_only_game(User *user)
{
    const GPtrArray *listings = list_games(user);
    g_assert_cmpuint(listings->len, ==, 1);
    Watch *watch = room_duels_watch(user->room_duels, listings->pdata[0]);
    world_wait(DUEL_SECOND);
    g_assert_true(watch_view(watch)->ready);
    return watch;
}

static void test_watched_game(void)
{
    begin(TRUE);
    g_assert_cmpuint(carol->matches->len + carol->sent->len, ==, 0);
    g_autoptr(Watch) watch = watch_only_game(carol);
    assert_same_field(watch_view(watch), user_view(alice));
    world_play(user_match(alice), user_match(bob), FIELD_MAX_CELLS);
    world_wait(DUEL_SECOND);
    assert_same_field(watch_view(watch), user_view(alice));
    g_assert_cmpint(watch_view(watch)->outcome.winner, ==, user_view(bob)->outcome.winner);
    g_assert_cmpuint(room_duels_listings(carol->room_duels)->len, ==, 0);

    user_stop_core(alice);
    user_start_core(alice);
    user_send(bob, user_last_sent(bob, "<end"));
    world_wait(DUEL_SECOND);
    g_assert_cmpuint(world.room_lines->len, ==, 1);
    assert_contains((char *)world.room_lines->pdata[0], watch_view(watch)->status);
    g_assert_null(strstr(bob->notes->str, user_view(bob)->status));
    g_assert_cmpuint(user_count_sent(alice, "stranger") + user_count_sent(bob, "stranger"), ==, 0);
}

static void test_history_knows_an_occupant_by_their_address(void)
{
    alice = occupant("Alice", FALSE);
    bob = world_user("bob@test/x");
    bob->shows_address = TRUE;
    user_join(bob, "Bob");
    world_start_room_duel(alice, bob, FALSE);
    match_resign(user_match(bob));
    world_wait(DUEL_SECOND);
    g_assert_cmpuint(history_against("bob@test").won, ==, 1);
    g_assert_cmpuint(history_against(ROOM "/Bob").won, ==, 0);
    g_assert_cmpuint(history_against(ROOM "/Alice").lost, ==, 1);
}

static void lose_to_alice(User *loser, const char *nick)
{
    user_join(loser, nick);
    world_start_room_duel(alice, loser, FALSE);
    match_resign(user_match(loser));
    world_wait(DUEL_MINUTE);
    user_leave(loser);
}

static void test_history_knows_an_occupant_by_their_id(void)
{
    world.gives_occupant_ids = TRUE;
    alice = occupant("Alice", FALSE);
    bob = world_user("bob@test/x");
    lose_to_alice(bob, "Bob");
    lose_to_alice(world_user("eve@test/x"), "Bob");
    g_autofree char *newcomer = match_file_opponent(match_file(user_match(alice)));
    g_assert_cmpuint(history_against(newcomer).won, ==, 1);
    lose_to_alice(bob, "Robert");
    g_autofree char *renamed = match_file_opponent(match_file(user_match(alice)));
    g_assert_cmpuint(history_against(renamed).won, ==, 2);
    g_autoptr(Record) record = match_to_record(user_match(alice));
    g_assert_cmpstr(record->opponent, ==, ROOM "/Robert");
}

static void test_either_player_can_refuse_onlookers(void)
{
    gather();
    core_challenge(alice->core, alice->bare, PEER_OCCUPANT, ROOM "/Bob", NULL, TRUE, &world.terms);
    world_settle();
    g_assert_true(user_view(bob)->watchable);
    match_accept(user_match(bob), FALSE);
    world_settle();
    world_play(user_match(alice), user_match(bob), 6);
    g_assert_false(user_view(alice)->watchable);
    g_assert_cmpuint(list_games(carol)->len, ==, 0);
    g_assert_cmpuint(user_count_sent(alice, "groupchat") + user_count_sent(bob, "groupchat"), ==,
                     0);
}

static void test_audience_costs_nothing(void)
{
    begin(TRUE);
    g_autoptr(GPtrArray) watches = g_ptr_array_new_with_free_func(g_object_unref);
    const Listing *listing = list_games(carol)->pdata[0];
    guint for_the_list = user_count_sent(alice, "<snapshot");
    g_assert_cmpuint(for_the_list, ==, 1);
    for (guint i = 0; i < 30; i++)
        g_ptr_array_add(watches, room_duels_watch(carol->room_duels, listing));
    world_wait(2 * DUEL_SECOND);
    g_assert_cmpuint(user_count_sent(alice, "<snapshot") + user_count_sent(bob, "<snapshot"), <=,
                     for_the_list + 2);
    guint before = alice->sent->len;
    world_play(user_match(alice), user_match(bob), 5);
    g_assert_cmpuint(alice->sent->len, ==, before + 5);
    for (guint i = 0; i < watches->len; i++)
        assert_same_field(watch_view(watches->pdata[i]), user_view(bob));
}

static void test_scores_are_live(void)
{
    begin(TRUE);
    const Listing *listing = list_games(carol)->pdata[0];
    guint asked = user_count_sent(carol, "<watch");
    while (position_field(&user_view(alice)->position)->score[PLAYER_A] +
               position_field(&user_view(alice)->position)->score[PLAYER_B] <
           12) {
        world_play(user_match(alice), user_match(bob), 1);
        g_assert_cmpuint(listing->score[PLAYER_A], ==,
                         position_field(&user_view(alice)->position)->score[PLAYER_A]);
        g_assert_cmpuint(listing->score[PLAYER_B], ==,
                         position_field(&user_view(alice)->position)->score[PLAYER_B]);
    }
    g_assert_cmpuint(user_count_sent(carol, "<watch"), ==, asked);
    user_rename(bob, "Robert");
    user_leave(alice);
    world_settle();
    g_assert_cmpuint(room_duels_listings(carol->room_duels)->len, ==, 1);
    user_leave(bob);
    world_settle();
    g_assert_cmpuint(room_duels_listings(carol->room_duels)->len, ==, 0);

    user_join(alice, "Alice");
    user_join(bob, "Robert");
    world_wait(10 * DUEL_SECOND);
    g_assert_cmpuint(room_duels_listings(carol->room_duels)->len, ==, 1);
}

static void test_an_onlooker_follows_a_rematch(void)
{
    begin(TRUE);
    g_autoptr(Watch) watch = watch_only_game(carol);
    match_resign(user_match(bob));
    world_settle();
    g_assert_cmpint(watch_view(watch)->outcome.winner, ==, PLAYER_A);
    world_start_room_duel(alice, occupant("Dave", FALSE), TRUE);
    g_assert_cmpint(watch_view(watch)->outcome.winner, ==, PLAYER_A);

    match_rematch(user_match(bob));
    world_settle();
    match_accept(user_match(alice), TRUE);
    world_wait(2 * DUEL_SECOND);
    world_play(user_match(alice), user_match(bob), 3);
    g_assert_cmpstr(watch_view(watch)->names[PLAYER_A], ==, "Bob");
    assert_same_field(watch_view(watch), user_view(bob));
}

static void test_watching_with_one_player_gone(void)
{
    begin(TRUE);
    user_leave(alice);
    g_autoptr(Watch) watch = watch_only_game(carol);
    assert_same_field(watch_view(watch), user_view(bob));
    g_assert_cmpstr(watch_view(watch)->status, ==, "Alice is not in the room; the game is kept.");
}

static void test_open_challenge(void)
{
    gather();
    User *dave = occupant("Dave", FALSE);
    core_challenge(alice->core, alice->bare, PEER_ROOM, ROOM, NULL, TRUE, &world.terms);
    world_settle();
    assert_status(dave, "Alice (" ROOM "/Alice) challenges anyone in the room to MineField.");
    g_assert_cmpuint(bob->sent->len + carol->sent->len, ==, 0);
    match_accept(user_match(bob), TRUE);
    match_accept(user_match(carol), TRUE);
    world_settle();
    g_assert_cmpstr(user_view(alice)->peer, ==, ROOM "/Bob");
    assert_status(carol, "Someone else accepted the challenge from Alice first.");
    assert_status(dave, "Someone else accepted the challenge from Alice first.");
    world_play(user_match(alice), user_match(bob), 3);
}

static void test_duels_do_not_mix(void)
{
    begin(TRUE);
    Match *with_bob = user_match(alice);
    world_start_room_duel(carol, alice, TRUE);
    world_play(user_match(carol), user_match(alice), 3);
    world_play(with_bob, user_match(bob), 2);
    g_assert_cmpuint(position_field(&user_view(carol)->position)->clicks, ==, 3);
    g_assert_cmpuint(position_field(&user_view(bob)->position)->clicks, ==, 8);
    g_assert_cmpuint(list_games(occupant("Dave", FALSE))->len, ==, 2);
}

static void test_nick_changes(void)
{
    begin(FALSE);
    user_rename(bob, "B <&> 'b'");
    world_settle();
    world_play(user_match(alice), user_match(bob), 3);
    user_leave(alice);
    user_leave(bob);
    world_settle();
    assert_status(alice, "You are not in the room; the game is kept.");
    user_join(alice, "Alicia");
    world_wait(DUEL_MINUTE);
    assert_status(alice, "Bob is not in the room; the game is kept.");
    user_join(bob, "Robert");
    world_settle();
    world_play(user_match(alice), user_match(bob), 3);
    g_assert_cmpstr(user_view(alice)->peer, ==, ROOM "/Robert");
}

static void send_forgery(User *from, MessageKind kind)
{
    const DuelState *state = duel_state(match_duel(user_match(alice)));
    g_autoptr(Signer) signer = signer_new(&(PrivateKey){{7}});
    g_autoptr(XmlNode) forgery = message_new(kind, &state->id);
    message_set_progress(forgery, &minefield_rules, duel_game(match_duel(user_match(alice)))->moves,
                         state->resolved, &state->peer_link);
    xml_set(forgery, "how", "resign");
    xml_set(forgery, "nick", from->nick);
    message_seal(forgery, PLAYER_B, 1000000, signer);
    g_autofree char *text = stanza_wrap(forgery, ROUTE_ROOM, ROOM);
    user_send(from, text);
}

static void test_taken_nick(void)
{
    begin(TRUE);
    world_give_turn(alice, bob);
    user_leave(bob);
    user_rename(carol, "Bob");
    guint plays = user_count_sent(alice, "<play xmlns");
    user_click(alice);
    for (MessageKind kind = 0; kind < MESSAGE_KINDS; kind++)
        send_forgery(carol, kind);
    for (guint i = 0; i < bob->sent->len; i++)
        user_send(carol, bob->sent->pdata[i]);
    world_wait(DUEL_MINUTE);
    assert_status(alice, "Waiting for Bob to come back; the game is kept.");
    g_assert_cmpuint(user_count_sent(alice, "<play xmlns"), ==, plays);

    user_join(bob, "Bob2");
    world_wait(DUEL_SECOND);
    world_play(user_match(alice), user_match(bob), 3);
    g_assert_cmpstr(user_view(alice)->peer, ==, ROOM "/Bob2");
}

static void test_history_changes_nothing(void)
{
    gather();
    carol->is_deaf = TRUE;
    core_challenge(alice->core, alice->bare, PEER_ROOM, ROOM, NULL, TRUE, &world.terms);
    world_settle();
    carol->is_deaf = FALSE;
    g_autoptr(GString) old = g_string_new(user_last_sent(alice, "<challenge"));
    g_string_replace(old, "</message>", "<delay xmlns='" NS_DELAY "'/></message>", 1);
    user_send(alice, old->str);
    world_settle();
    g_assert_cmpuint(carol->matches->len, ==, 0);
}

static void test_no_private_messages(void)
{
    gather();
    world.forbids_private = TRUE;
    core_challenge(alice->core, alice->bare, PEER_OCCUPANT, ROOM "/Bob", NULL, FALSE, &world.terms);
    world_wait(10 * DUEL_SECOND);
    g_assert_true(user_view(alice)->ask_public);
    g_assert_cmpuint(user_count_sent(alice, "groupchat"), ==, 0);
    match_go_public(user_match(alice));
    world_settle();
    g_assert_true(user_view(bob)->must_be_public);
    g_assert_cmpuint(carol->matches->len, ==, 0);
    match_accept(user_match(bob), FALSE);
    world_settle();
    world_play(user_match(alice), user_match(bob), 4);
    g_autoptr(Watch) watch = watch_only_game(carol);
    assert_same_field(watch_view(watch), user_view(bob));
}

static void test_open_challenge_without_private_messages(void)
{
    gather();
    world.forbids_private = TRUE;
    core_challenge(alice->core, alice->bare, PEER_ROOM, ROOM, NULL, TRUE, &world.terms);
    world_settle();
    match_accept(user_match(bob), TRUE);
    world_settle();
    world_play(user_match(alice), user_match(bob), 4);
    assert_phase(bob, MATCH_PLAYING);
}

static void test_visitors(void)
{
    begin(TRUE);
    User *visitor = occupant("Vera", TRUE);
    g_autoptr(Watch) watch = watch_only_game(visitor);
    assert_same_field(watch_view(watch), user_view(alice));
    world_start_room_duel(visitor, carol, TRUE);
    g_assert_false(user_view(carol)->watchable);
    world_play(user_match(visitor), user_match(carol), 4);
    g_assert_cmpuint(user_count_sent(visitor, "groupchat"), ==, 0);
}

static void test_no_way(void)
{
    gather();
    world.forbids_private = TRUE;
    User *visitor = occupant("Vera", TRUE);
    core_challenge(visitor->core, visitor->bare, PEER_OCCUPANT, ROOM "/Bob", NULL, TRUE,
                   &world.terms);
    core_challenge(alice->core, alice->bare, PEER_OCCUPANT, ROOM "/Vera", NULL, TRUE, &world.terms);
    world_settle();
    assert_contains(user_view(visitor)->status, "no way to play");
    assert_contains(user_view(alice)->status, "no way to play");
    list_games(visitor);
    assert_contains(room_duels_status(visitor->room_duels), "no way to ask");
    g_assert_cmpuint(user_count_sent(visitor, "error") + user_count_sent(alice, "error"), ==, 0);
}

static void test_visitor_challenges_all(void)
{
    User *visitor = occupant("Vera", TRUE);
    core_challenge(visitor->core, visitor->bare, PEER_ROOM, ROOM, NULL, TRUE, &world.terms);
    assert_contains(user_view(visitor)->status, "You can still challenge one occupant");
}

static void test_policy_violation(void)
{
    gather();
    world.forbids_private = TRUE;
    world.refusal = "policy-violation";
    core_challenge(alice->core, alice->bare, PEER_OCCUPANT, ROOM "/Bob", NULL, FALSE, &world.terms);
    world_settle();
    g_assert_true(user_view(alice)->ask_public);
}

static void test_one_nick_two_devices(void)
{
    alice = occupant("Alice", FALSE);
    core_set_inviters(occupant("Bob", FALSE)->core, INVITERS_NOBODY);
    bob = occupant("Bob", FALSE);
    core_set_inviters(occupant("Bob", FALSE)->core, INVITERS_NOBODY);
    core_challenge(alice->core, alice->bare, PEER_OCCUPANT, ROOM "/Bob", NULL, FALSE, &world.terms);
    world_wait(DUEL_MINUTE);
    match_accept(user_match(bob), FALSE);
    world_settle();
    world_play(user_match(alice), user_match(bob), 2);
}

/* Otherwise the two would wait for each other until the challenge expires. */
static void test_caller_crashes_before_the_accept(void)
{
    gather();
    core_challenge(alice->core, alice->bare, PEER_OCCUPANT, ROOM "/Bob", NULL, TRUE, &world.terms);
    world_settle();
    user_stop_core(alice);
    match_accept(user_match(bob), TRUE);
    world_settle();
    user_leave(alice);
    world_wait(DUEL_SECOND);
    assert_phase(bob, MATCH_CLOSED);

    user_start_core(alice);
    user_join(alice, "Alice");
    world_wait(5 * DUEL_SECOND);
    assert_phase(bob, MATCH_PLAYING);
    assert_phase(alice, MATCH_PLAYING);
    world_play(user_match(alice), user_match(bob), 2);
}

static void add_tests(void)
{
    world_add_test("/rooms/history-by-occupant-id", test_history_knows_an_occupant_by_their_id);
    world_add_test("/rooms/watched-game", test_watched_game);
    world_add_test("/rooms/refusing-onlookers", test_either_player_can_refuse_onlookers);
    world_add_test("/rooms/audience-costs-nothing", test_audience_costs_nothing);
    world_add_test("/rooms/scores-are-live", test_scores_are_live);
    world_add_test("/rooms/following-a-rematch", test_an_onlooker_follows_a_rematch);
    world_add_test("/rooms/watching-with-one-player-gone", test_watching_with_one_player_gone);
    world_add_test("/rooms/open-challenge", test_open_challenge);
    world_add_test("/rooms/duels-do-not-mix", test_duels_do_not_mix);
    world_add_test("/rooms/nick-changes", test_nick_changes);
    world_add_test("/rooms/caller-crashes", test_caller_crashes_before_the_accept);
    world_add_test("/rooms/taken-nick", test_taken_nick);
    world_add_test("/rooms/history-knows-addresses",
                   test_history_knows_an_occupant_by_their_address);
    world_add_test("/rooms/history-changes-nothing", test_history_changes_nothing);
    world_add_test("/rooms/no-private-messages", test_no_private_messages);
    world_add_test("/rooms/open-without-private", test_open_challenge_without_private_messages);
    world_add_test("/rooms/visitors", test_visitors);
    world_add_test("/rooms/no-way", test_no_way);
    world_add_test("/rooms/visitor-challenges-all", test_visitor_challenges_all);
    world_add_test("/rooms/policy-violation", test_policy_violation);
    world_add_test("/rooms/one-nick-two-devices", test_one_nick_two_devices);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
