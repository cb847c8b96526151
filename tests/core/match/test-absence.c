/* Nobody wins by being away. */
#include "protocol/steady-clock.h"
#include "tests/core/world.h"

static User *alice;
static User *bob;

static void begin(gboolean in_room)
{
    world.passes_iq = TRUE;
    world.terms.variant = MINEFIELD_QUICK;
    alice = world_user("alice@test/desk");
    bob = world_user("bob@test/desk");
    user_join(alice, "alice");
    user_join(bob, "bob");
    if (in_room)
        world_start_room_duel(alice, bob, TRUE);
    else
        world_start_duel(alice, bob);
}

static void test_sleep_is_no_wait(void)
{
    begin(FALSE);
    world_sleep(11 * DUEL_MINUTE);
    match_claim(user_match(bob));
    assert_phase(bob, MATCH_PLAYING);
    world_wait(DUEL_MOVE_TIME - DUEL_SECOND);
    g_assert_false(user_view(bob)->can_claim);
    world_wait(DUEL_SECOND);
    g_assert_true(user_view(bob)->can_claim);
}

static void test_sleep_through_claim(void)
{
    begin(FALSE);
    bob->is_deaf = TRUE;
    user_click(alice);
    world_wait(DUEL_ANSWER_TIME);
    match_claim(user_match(alice));
    world_sleep(DUEL_MINUTE);
    bob->is_deaf = FALSE;
    user_send(alice, user_last_sent(alice, "<play"));
    world_wait(DUEL_MINUTE);
    assert_status(bob, "alice wins: you were away for too long.");
    assert_status(alice, "You win: bob kept you waiting too long.");
}

static void test_clock_steps(void)
{
    SteadyClock clock = {0};
    g_assert_cmpint(steady_clock_read(&clock, 5000000, 100, 0), ==, 5000000);
    g_assert_cmpint(steady_clock_read(&clock, 1000000, 200, 0), ==, 5000100);
    g_assert_cmpint(steady_clock_read(&clock, 1002001, 2200, 0), ==, 5002100);
    g_assert_cmpint(clock.woke_at, ==, 0);
    g_assert_cmpint(steady_clock_read(&clock, 1602000, 2200, 0), ==, 5602100);
    g_assert_cmpint(clock.woke_at, ==, 5602100);
    /* Set back by as much as it slept. */
    g_assert_cmpint(steady_clock_read(&clock, 1602000, 2200, 300000), ==, 5902100);
    g_assert_cmpint(clock.woke_at, ==, 5902100);
}

static void claim_while_clock_is_set_back(const char *boot_id)
{
    begin(FALSE);
    user_stop_core(bob);
    user_click(alice);
    world_wait(DUEL_ANSWER_TIME);
    match_claim(user_match(alice));
    user_stop_core(alice);
    world_set_clock_back(DUEL_ANSWER_TIME - 5 * DUEL_SECOND);
    world.boot_id = boot_id;
    User *both[] = {alice, bob};
    for (gsize i = 0; i < G_N_ELEMENTS(both); i++) {
        user_start_core(both[i]);
        core_resume(both[i]->core, both[i]->bare, NULL);
    }
    world_wait(DUEL_MINUTE);
    assert_status(bob, "alice wins: you were away for too long.");
}

static void test_clock_set_back_between_runs(void)
{
    claim_while_clock_is_set_back(NULL);
}

static void test_clock_set_back_between_boots(void)
{
    claim_while_clock_is_set_back("second");
}

static void test_dead_connection(void)
{
    begin(FALSE);
    alice->is_deaf = TRUE;
    user_click(alice);
    world_wait(DUEL_ANSWER_TIME + DUEL_MINUTE);
    match_claim(user_match(alice));
    assert_status(alice, "You are offline; the game is kept.");
    alice->is_deaf = FALSE;
    world_wait(10 * DUEL_SECOND);
    world_play(user_match(alice), user_match(bob), 3);
}

static void test_lost_room(void)
{
    begin(TRUE);
    alice->is_forgotten = bob->is_forgotten = TRUE;
    user_click(alice);
    world_wait(21 * DUEL_SECOND);
    g_assert_cmpuint(position_field(&user_view(bob)->position)->clicks, ==, 1);
    world_play(user_match(alice), user_match(bob), 3);
}

static void test_room_server_is_down(void)
{
    begin(TRUE);
    world.room_is_down = alice->is_forgotten = bob->is_forgotten = TRUE;
    user_click(alice);
    world_wait(2 * DUEL_MOVE_TIME);
    assert_status(bob, "You are not in the room; the game is kept.");
    g_assert_false(user_view(alice)->can_claim || user_view(bob)->can_claim);
    world.room_is_down = FALSE;
    world_wait(11 * DUEL_SECOND);
    world_play(user_match(alice), user_match(bob), 3);
}

static void test_claims_in_turn(void)
{
    begin(FALSE);
    user_disconnect(alice);
    world_wait(DUEL_MOVE_TIME);
    match_claim(user_match(bob));
    user_disconnect(bob);
    user_connect(alice);
    user_click(alice);
    world_wait(DUEL_ANSWER_TIME);
    match_claim(user_match(alice));
    assert_phase(alice, MATCH_OVER);
    user_connect(bob);
    world_wait(DUEL_MINUTE);
    assert_status(alice, "bob wins: you were away for too long.");
    assert_status(bob, "You win: alice kept you waiting too long.");
}

static void test_earlier_claim_was_held_up(void)
{
    begin(FALSE);
    alice->is_deaf = TRUE;
    world_wait(DUEL_MOVE_TIME);
    match_claim(user_match(bob));
    world_settle();
    g_autofree char *held =
        g_strdup_printf("<message from='%s'%s", bob->address,
                        user_last_sent(bob, "how='claim'") + strlen("<message"));
    user_disconnect(bob);
    user_disconnect(alice);
    alice->is_deaf = FALSE;
    user_connect(alice);
    user_click(alice);
    world_wait(DUEL_ANSWER_TIME);
    match_claim(user_match(alice));
    world_wait(DUEL_MINUTE);
    core_receive(alice->core, alice->bare, held, TRUE);
    world_settle();
    g_assert_true(user_view(alice)->outcome.disputed);
    user_connect(bob);
    world_wait(DUEL_MINUTE);
    assert_status(alice, "bob wins: you were away for too long.");
    assert_status(bob, "You win: alice kept you waiting too long.");
}

static void begin_on_clock(const char *other_address, gboolean passes_iq)
{
    world.passes_iq = passes_iq;
    world.terms.clock = 10;
    alice = world_user("alice@test/desk");
    bob = world_user(other_address);
    world_start_duel(alice, bob);
}

/* Both claim as soon as they may. */
static void wait_eagerly(guint seconds)
{
    for (guint i = 0; i < seconds; i++) {
        world_wait(DUEL_SECOND);
        match_claim(user_match(alice));
        match_claim(user_match(bob));
    }
}

static void assert_claimed_by(const User *winner)
{
    const User *both[] = {alice, bob};
    for (gsize i = 0; i < G_N_ELEMENTS(both); i++) {
        Outcome outcome = user_view(both[i])->outcome;
        g_assert_false(outcome.disputed);
        g_assert_cmpint(outcome.ending, ==, ENDING_CLAIM);
        g_assert_cmpint(outcome.winner, ==, user_view(winner)->me);
    }
}

static void test_stalled_link(void)
{
    for (guint seconds = 72; seconds <= 78; seconds += 2) {
        g_autofree char *address = g_strdup_printf("bob%u@test/desk", seconds);
        if (seconds == 72)
            begin_on_clock(address, TRUE);
        else
            world_start_duel(alice, bob = world_user(address));
        bob->is_stalled = TRUE;
        user_click(alice);
        wait_eagerly(seconds);
        user_resume_link(bob);
        wait_eagerly(10);
        assert_claimed_by(alice);
    }
}

static void test_link_that_carries_one_way(void)
{
    begin(FALSE);
    bob->is_mute = TRUE;
    user_click(alice);
    wait_eagerly(130);
    bob->is_mute = FALSE;
    wait_eagerly(40);
    assert_claimed_by(alice);
}

static void part_servers(void)
{
    world.servers_are_parted = TRUE;
    user_click(alice);
    wait_eagerly(80);
    assert_phase(alice, MATCH_PLAYING);
    assert_phase(bob, MATCH_PLAYING);
    world.servers_are_parted = FALSE;
}

static void test_parted_servers(void)
{
    begin_on_clock("bob@other.test/desk", TRUE);
    part_servers();
    wait_eagerly(8);
    world_play(user_match(alice), user_match(bob), 3);
}

static void test_parting_is_no_wait(void)
{
    begin_on_clock("bob@other.test/desk", TRUE);
    user_disconnect(bob);
    world.parting_bounces = TRUE;
    world.servers_are_parted = TRUE;
    user_click(alice);
    world_wait(80 * DUEL_SECOND);
    world.servers_are_parted = FALSE;
    world_wait(69 * DUEL_SECOND);
    g_assert_false(user_view(alice)->can_claim);
    world_wait(12 * DUEL_SECOND);
    g_assert_true(user_view(alice)->can_claim);
}

static void test_parted_servers_without_pings(void)
{
    begin_on_clock("bob@other.test/desk", FALSE);
    world.parting_bounces = world.servers_are_parted = TRUE;
    user_click(alice);
    world_wait(80 * DUEL_SECOND);
    g_assert_false(user_view(alice)->can_claim);
    g_assert_cmpuint(user_count_sent(alice, "<iq"), ==, 0);
}

static void test_only_a_wait_is_pinged(void)
{
    begin(FALSE);
    world_wait(DUEL_MINUTE);
    guint thinking = alice->sent->len;
    world_wait(5 * DUEL_MINUTE);
    g_assert_cmpuint(alice->sent->len, ==, thinking);
    g_assert_cmpuint(user_count_sent(bob, "<ping"), <=, 18);
    match_resign(user_match(bob));
    world_settle();
    guint finished = alice->sent->len + bob->sent->len;
    world_wait(5 * DUEL_MINUTE);
    g_assert_cmpuint(alice->sent->len + bob->sent->len, ==, finished);
}

static void add_tests(void)
{
    world_add_test("/absence/stalled-link", test_stalled_link);
    world_add_test("/absence/one-way-link", test_link_that_carries_one_way);
    world_add_test("/absence/parted-servers", test_parted_servers);
    world_add_test("/absence/parting-is-no-wait", test_parting_is_no_wait);
    world_add_test("/absence/parted-without-pings", test_parted_servers_without_pings);
    world_add_test("/absence/only-a-wait-is-pinged", test_only_a_wait_is_pinged);
    world_add_test("/absence/sleep-is-no-wait", test_sleep_is_no_wait);
    world_add_test("/absence/sleep-through-claim", test_sleep_through_claim);
    world_add_test("/absence/clock-steps", test_clock_steps);
    world_add_test("/absence/set-back-between-runs", test_clock_set_back_between_runs);
    world_add_test("/absence/set-back-between-boots", test_clock_set_back_between_boots);
    world_add_test("/absence/dead-connection", test_dead_connection);
    world_add_test("/absence/lost-room", test_lost_room);
    world_add_test("/absence/room-server-is-down", test_room_server_is_down);
    world_add_test("/absence/held-up-claim", test_earlier_claim_was_held_up);
    world_add_test("/absence/claims-in-turn", test_claims_in_turn);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
