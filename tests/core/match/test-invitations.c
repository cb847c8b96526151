#include "tests/core/world.h"

static User *alice;
static User *bob;

static void meet(void)
{
    alice = world_user("alice@test/desk");
    bob = world_user("bob@test/desk");
}

static void ring(void)
{
    meet();
    world_challenge(alice, bob);
    world_settle();
}

static void test_accept(void)
{
    meet();
    core_set_player_name(alice->core, "<b>Al</b> & 'co'\n\xe2\x80\xae");
    world_challenge(alice, bob);
    assert_status(alice, "Waiting for bob to accept…");
    world_settle();
    assert_status(bob, "<b>Al</b> & 'co' (alice@test) challenges you to MineField.");
    assert_contains(bob->notes->str, "alice@test: <b>Al</b> & 'co' (alice@test) challenges you");
    match_accept(user_match(bob), FALSE);
    world_settle();
    assert_status(alice, "Your turn.");
    assert_status(bob, "It is <b>Al</b> & 'co'’s turn.");
    g_assert_cmpuint(alice->matches->len + bob->matches->len, ==, 2);
}

static void test_decline(void)
{
    ring();
    match_decline(user_match(bob));
    world_settle();
    assert_phase(alice, MATCH_CLOSED);
    assert_status(alice, "bob declined the challenge.");
    assert_contains(alice->notes->str, "MineField: bob declined");
}

static void test_cancel(void)
{
    ring();
    match_cancel(user_match(alice));
    world_settle();
    assert_status(alice, "You cancelled the challenge.");
    assert_status(bob, "alice cancelled the challenge.");
}

static void test_expiry(void)
{
    ring();
    world_wait(DUEL_INVITATION_TIME - DUEL_SECOND);
    assert_phase(alice, MATCH_CALLING);
    assert_phase(bob, MATCH_INVITED);
    world_wait(DUEL_SECOND);
    assert_status(alice, "bob did not answer within two minutes.");
    assert_status(bob, "The challenge from alice has expired.");
    g_assert_cmpuint(bob->matches->len, ==, 1);
}

static void test_accept_crosses_cancel(void)
{
    ring();
    match_accept(user_match(bob), FALSE);
    match_cancel(user_match(alice));
    world_settle();
    assert_status(alice, "You cancelled the challenge.");
    assert_status(bob, "alice cancelled the challenge.");
}

static void test_challenges_cross(void)
{
    meet();
    world_challenge(alice, bob);
    world_challenge(bob, alice);
    world_wait(10 * DUEL_SECOND);
    assert_phase(alice, MATCH_PLAYING);
    assert_phase(bob, MATCH_PLAYING);
    g_assert_cmpstr(user_view(alice)->id, ==, user_view(bob)->id);
    g_assert_cmpuint(alice->matches->len + bob->matches->len, ==, 2);
    world_play(user_match(alice), user_match(bob), 3);
}

static void test_either_goes_offline(void)
{
    ring();
    user_disconnect(bob);
    world_settle();
    assert_status(alice, "bob went offline.");
    assert_status(bob, "The challenge ended because you are no longer connected.");

    user_connect(bob);
    world_challenge(alice, bob);
    world_settle();
    user_disconnect(alice);
    world_settle();
    assert_status(bob, "alice went offline.");
}

static void test_no_parlour(void)
{
    alice = world_user("alice@test/desk");
    bob = world_user_without_parlour("bob@test/phone");
    world_challenge(alice, bob);
    world_wait(5 * DUEL_SECOND);
    g_assert_false(user_view(alice)->no_parlour);
    world_wait(DUEL_SECOND);
    assert_status(alice, "bob does not seem to have Parlour.");
    match_tell_about_parlour(user_match(alice));
    assert_contains(alice->chats->str, "bob@test: I would like to play");

    User *laptop = world_user("bob@test/laptop");
    world_wait(3 * DUEL_SECOND);
    assert_phase(laptop, MATCH_INVITED);
    g_assert_false(user_view(alice)->no_parlour);
}

static void test_first_device_wins(void)
{
    meet();
    User *laptop = world_user("bob@test/laptop");
    User *headless = world_user("bob@test/server");
    core_set_no_display(headless->core, TRUE);
    world_challenge(alice, bob);
    world_wait(10 * DUEL_SECOND);
    assert_phase(alice, MATCH_CALLING);
    assert_phase(bob, MATCH_INVITED);
    match_accept(user_match(laptop), FALSE);
    world_settle();
    assert_phase(laptop, MATCH_PLAYING);
    assert_status(bob, "The challenge from alice was accepted on another device.");
    g_assert_cmpuint(headless->matches->len, ==, 0);
}

static void test_no_display(void)
{
    meet();
    core_set_no_display(bob->core, TRUE);
    world_challenge(alice, bob);
    world_settle();
    assert_status(alice, "bob cannot play now: that chat client has no display.");
    assert_contains(bob->notes->str, "no display");
}

static gboolean is_not_first_game(const Rules *rules)
{
    return rules != rules_nth(0);
}

static void test_game_without_window(void)
{
    meet();
    core_set_games(bob->core, is_not_first_game);
    world_challenge(alice, bob);
    world_settle();
    assert_status(alice, "bob has a version of Parlour that cannot play this game.");
    g_assert_cmpuint(bob->matches->len, ==, 0);
}

static void test_who_may_invite(void)
{
    meet();
    User *stranger = world_user("stranger@test/x");
    world_challenge(stranger, bob);
    world_settle();
    assert_status(stranger, "bob’s settings do not allow challenges from you.");
    g_assert_cmpuint(bob->matches->len, ==, 0);

    core_set_inviters(bob->core, INVITERS_NOBODY);
    world_challenge(alice, bob);
    world_settle();
    assert_phase(alice, MATCH_CLOSED);

    core_set_inviters(bob->core, INVITERS_ANYONE);
    world_start_duel(stranger, bob);
    world_play(user_match(stranger), user_match(bob), 3);
}

/* A well-signed challenge, with one attribute changed. */
static void send_challenge(User *from, const GameId *id, const char *attribute, const char *value)
{
    Entrant entrant = {.name = "x", .secret = chain_new_secret(), .key = {{1}}};
    g_autoptr(Duel) duel = duel_new_challenge(
        id, PLAYER_A, &(Terms){.game.rules = &minefield_rules}, &entrant, clock_now());
    g_autoptr(GKeyFile) file = g_key_file_new();
    duel_set_online(duel, TRUE, clock_now());
    duel_save(duel, file);
    duel_stored(duel);
    g_autoptr(XmlNode) challenge = duel_next_message(duel, NULL, NULL, clock_now());
    g_autoptr(Signer) signer = signer_new(&entrant.key);
    xml_set(challenge, attribute, value);
    signer_sign(signer, challenge);
    g_autofree char *text = stanza_wrap(challenge, ROUTE_DIRECT, bob->address);
    user_send(from, text);
    world_settle();
}

static void send_new_challenge(User *from, const char *attribute, const char *value)
{
    GameId id = chain_new_id();
    send_challenge(from, &id, attribute, value);
}

static void test_refusals(void)
{
    meet();
    send_new_challenge(alice, "version", "3");
    assert_contains(user_last_sent(bob, "<decline"), "reason='unsupported'");
    g_autofree char *long_name = g_strnfill(PLAYER_NAME_MAX_CHARACTERS + 1, 'n');
    send_new_challenge(alice, "name", long_name);
    assert_contains(user_last_sent(bob, "<decline"), "reason='invalid'");
    g_assert_cmpuint(bob->matches->len, ==, 0);

    send_new_challenge(alice, "from-the-future", "ignored");
    assert_phase(bob, MATCH_INVITED);

    User *carol = world_user("carol@test/desk");
    world_start_duel(carol, bob);
    GameId id = duel_state(match_duel(user_match(bob)))->id;
    user_stop_core(bob);
    user_start_core(bob);
    send_challenge(alice, &id, "name", "x");
    assert_contains(user_last_sent(bob, "<decline"), "reason='known-id'");
}

static void test_flood(void)
{
    meet();
    for (guint i = 0; i < 200; i++)
        send_new_challenge(alice, "name", "x");
    g_assert_cmpuint(bob->matches->len, ==, 3);
    assert_contains(user_last_sent(bob, "<decline"), "reason='busy'");
    g_assert_cmpuint(bob->sent->len, <, 120);

    for (guint i = 0; i < 30; i++) {
        g_autofree char *address = g_strdup_printf("user%u@test/x", i);
        send_new_challenge(world_user_without_parlour(address), "name", "x");
    }
    g_assert_cmpuint(bob->matches->len, ==, 20);
}

static void test_flood_of_withdrawn_challenges(void)
{
    meet();
    for (guint i = 0; i < 15; i++) {
        world_challenge(alice, bob);
        world_settle();
        match_cancel(user_match(alice));
        world_settle();
    }
    g_assert_cmpuint(bob->matches->len, ==, 10);
}

static void test_confirmation_after_crash(void)
{
    ring();
    match_accept(user_match(bob), FALSE);
    bob->is_deaf = TRUE;
    world_settle();
    user_stop_core(alice);
    bob->is_deaf = FALSE;
    world_wait(DUEL_INVITATION_TIME);
    assert_phase(bob, MATCH_CLOSED);
    user_start_core(alice);
    world_wait(3 * DUEL_SECOND);
    assert_phase(bob, MATCH_PLAYING);
    world_play(user_match(alice), user_match(bob), 2);
}

static void test_name_changed_on_the_way(void)
{
    alice = world_user("alice@test/desk");
    bob = world_user_without_parlour("bob@test/desk");
    send_new_challenge(alice, "name", "two\nlines");
    user_start_core(bob);
    g_autoptr(GString) text = g_string_new(user_last_sent(alice, "<challenge"));
    g_assert_cmpuint(
        g_string_replace(text, "&#10;", "\n", 1) + g_string_replace(text, "&#xa;", "\n", 1), ==, 1);
    user_send(alice, text->str);
    world_settle();
    assert_contains(user_last_sent(bob, "<decline"), "reason='invalid'");
}

static void test_no_probe_for_a_stranger(void)
{
    alice = world_user("alice@test/desk");
    world_challenge(alice, world_user_without_parlour("stranger@test/x"));
    world_wait(DUEL_MINUTE);
    g_assert_cmpuint(user_count_sent(alice, "<presence"), ==, 0);
}

static void test_server_out_of_reach(void)
{
    ring();
    core_receive(alice->core, alice->bare,
                 "<message type='error' from='bob@test' id='" STANZA_ID_PREFIX "'><error>"
                 "<remote-server-not-found xmlns='" NS_STANZA_ERRORS "'/></error></message>",
                 TRUE);
    world_settle();
    assert_contains(user_view(alice)->status, "cannot be reached");
}

static void add_tests(void)
{
    world_add_test("/invitations/accept", test_accept);
    world_add_test("/invitations/decline", test_decline);
    world_add_test("/invitations/cancel", test_cancel);
    world_add_test("/invitations/expiry", test_expiry);
    world_add_test("/invitations/accept-crosses-cancel", test_accept_crosses_cancel);
    world_add_test("/invitations/challenges-cross", test_challenges_cross);
    world_add_test("/invitations/either-goes-offline", test_either_goes_offline);
    world_add_test("/invitations/no-parlour", test_no_parlour);
    world_add_test("/invitations/first-device-wins", test_first_device_wins);
    world_add_test("/invitations/no-display", test_no_display);
    world_add_test("/invitations/game-without-window", test_game_without_window);
    world_add_test("/invitations/who-may-invite", test_who_may_invite);
    world_add_test("/invitations/refusals", test_refusals);
    world_add_test("/invitations/flood", test_flood);
    world_add_test("/invitations/flood-of-withdrawn", test_flood_of_withdrawn_challenges);
    world_add_test("/invitations/confirmation-after-crash", test_confirmation_after_crash);
    world_add_test("/invitations/name-changed-on-the-way", test_name_changed_on_the_way);
    world_add_test("/invitations/no-probe-for-a-stranger", test_no_probe_for_a_stranger);
    world_add_test("/invitations/server-out-of-reach", test_server_out_of_reach);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
