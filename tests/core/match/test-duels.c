#include "plugin/core/disk/history.h"
#include "tests/core/world.h"

static User *alice;
static User *bob;

static void begin(void)
{
    alice = world_user("alice@test/desk");
    bob = world_user("bob@test/desk");
    world_start_duel(alice, bob);
    world_play(user_match(alice), user_match(bob), 4);
    world_give_turn(alice, bob);
}

static void test_whole_game(void)
{
    begin();
    world_play(user_match(alice), user_match(bob), FIELD_MAX_CELLS);
    assert_phase(alice, MATCH_OVER);
    assert_phase(bob, MATCH_OVER);
    g_assert_cmpint(user_view(alice)->outcome.ending, ==, ENDING_FIELD);
    g_assert_cmpint(user_view(alice)->outcome.winner, ==, user_view(bob)->outcome.winner);
    g_assert_nonnull(
        memchr(minefield_state(&user_view(alice)->position)->last_layout.mine, 1, FIELD_MAX_CELLS));
    g_assert_cmpuint(user_count_sent(alice, "<play"), ==,
                     position_field(&user_view(alice)->position)->clicks);

    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(History) history = history_read(HISTORY_DUELS, 1, problems);
    g_assert_cmpuint(history->games, ==, 2);
    g_autoptr(GArray) fields =
        minefield_replay(((FinishedGame *)history->newest->pdata[0])->record, NULL, NULL);
    g_assert_cmpmem(g_array_index(fields, Field, fields->len - 1).cells, FIELD_MAX_CELLS,
                    position_field(&user_view(bob)->position)->cells, FIELD_MAX_CELLS);

    match_release(user_match(alice));
    world_wait(5 * DUEL_SECOND);
    g_assert_false(core_is_busy(alice->core));
    g_autoptr(GArray) open = duel_folder_list(alice->bare, DUELS_OPEN);
    g_assert_cmpuint(open->len, ==, 0);
}

static void test_click_is_pending_at_once(void)
{
    begin();
    guint cell = first_closed_cell(position_field(&user_view(alice)->position));
    match_move(user_match(alice), cell);
    g_assert_cmpint(user_view(alice)->pending_move, ==, cell);
    g_assert_false(user_view(alice)->can_move);
    world_settle();
    g_assert_cmpint(user_view(alice)->pending_move, ==, FIELD_NO_CELL);
    g_assert_cmpint(position_field(&user_view(bob)->position)->last_cell, ==, cell);
}

static void test_quiet_while_thinking(void)
{
    begin();
    guint before = world.delivered;
    world_wait(5 * DUEL_MINUTE);
    g_assert_cmpuint(world.delivered, ==, before);
}

static void test_resign_and_rematch(void)
{
    begin();
    match_resign(user_match(bob));
    world_settle();
    assert_status(alice, "You win: bob resigned.");
    assert_status(bob, "alice wins: you resigned.");
    assert_contains(alice->notes->str, "bob@test: MineField: You win: bob resigned.");

    g_autofree char *first = g_strdup(user_view(alice)->id);
    match_rematch(user_match(alice));
    world_settle();
    g_assert_cmpstr(user_view(bob)->rematch_of, ==, first);
    match_accept(user_match(bob), FALSE);
    world_settle();
    g_assert_cmpint(user_view(bob)->me, ==, PLAYER_A);
    assert_status(bob, "Your turn.");
    match_resign(user_match(bob));
    world_wait(DUEL_SECOND);

    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(History) history = history_read(HISTORY_DUELS, 0, problems);
    const GPtrArray *scores = history->head_to_head;
    g_assert_cmpuint(scores->len, ==, 2);
    for (guint i = 0; i < scores->len; i++) {
        const HeadToHead *score = scores->pdata[i];
        g_assert_cmpuint(score->won, ==, g_str_equal(score->opponent, "bob@test") ? 2 : 0);
        g_assert_cmpuint(score->won + score->lost, ==, 2);
    }
}

static void agree_draw(User *offerer, User *acceptor)
{
    match_offer_draw(user_match(offerer));
    world_settle();
    g_assert_cmpint(user_view(offerer)->draw, ==, OFFER_MINE);
    g_assert_cmpint(user_view(acceptor)->draw, ==, OFFER_THEIRS);
    match_offer_draw(user_match(acceptor));
    world_settle();
    assert_status(offerer, "A draw, by agreement.");
    assert_status(acceptor, "A draw, by agreement.");
}

static void test_draw_offered_while_waiting(void)
{
    begin();
    agree_draw(bob, alice);
}

static void test_draw_offered_on_turn(void)
{
    begin();
    agree_draw(alice, bob);
}

static void test_click_declines_draw(void)
{
    begin();
    match_offer_draw(user_match(bob));
    world_settle();
    user_click(alice);
    world_settle();
    assert_phase(bob, MATCH_PLAYING);
    g_assert_cmpint(user_view(bob)->draw, ==, OFFER_NONE);
    g_assert_cmpint(user_view(alice)->draw, ==, OFFER_NONE);
}

static void test_claim_for_no_move(void)
{
    begin();
    world_wait(DUEL_MOVE_TIME - DUEL_SECOND);
    match_claim(user_match(bob));
    assert_phase(bob, MATCH_PLAYING);
    world_wait(DUEL_MINUTE);
    g_assert_true(user_view(bob)->can_claim);
    g_assert_false(user_view(alice)->can_claim);
    assert_phase(bob, MATCH_PLAYING);
    match_claim(user_match(bob));
    world_settle();
    assert_status(bob, "You win: alice kept you waiting too long.");
    assert_status(alice, "bob wins: you were away for too long.");
}

static void test_claim_for_no_answer(void)
{
    begin();
    user_stop_core(bob);
    user_disconnect(bob);
    user_click(alice);
    world_wait(DUEL_ANSWER_TIME - DUEL_SECOND);
    g_assert_false(user_view(alice)->can_claim);
    world_wait(DUEL_SECOND);
    match_claim(user_match(alice));
    match_release(user_match(alice));
    world_wait(DUEL_MINUTE);
    user_connect(bob);
    user_start_core(bob);
    world_wait(DUEL_SECOND);
    assert_status(bob, "alice wins: you were away for too long.");
    g_assert_false(user_view(alice)->outcome.disputed);
}

static void test_claims_cross(void)
{
    begin();
    alice->is_deaf = bob->is_deaf = TRUE;
    user_click(alice);
    world_wait(DUEL_MOVE_TIME);
    match_claim(user_match(alice));
    match_claim(user_match(bob));
    alice->is_deaf = bob->is_deaf = FALSE;
    world_settle();
    assert_contains(user_view(alice)->status, "Disputed");
    assert_contains(user_view(bob)->status, "Disputed");
    g_assert_cmpint(user_view(alice)->outcome.winner, ==, PLAYER_A);
    g_assert_cmpint(user_view(bob)->outcome.winner, ==, PLAYER_B);
}

static void test_adjournment(void)
{
    begin();
    match_release(user_match(bob));
    world_settle();
    g_assert_cmpint(user_view(alice)->adjournment, ==, OFFER_THEIRS);
    match_offer_adjournment(user_match(alice));
    world_wait(DUEL_MINUTE);
    g_assert_cmpint(user_view(alice)->adjournment, ==, OFFER_AGREED);
    g_assert_false(core_is_busy(bob->core));

    /* Playing on brings the window back, but gives no claim before its owner has clicked. */
    Match *put_away = user_match(bob);
    while (user_view(alice)->can_move) {
        user_click(alice);
        world_wait(DUEL_SECOND);
    }
    g_assert_true(user_match(bob) != put_away);
    world_wait(2 * DUEL_MOVE_TIME);
    g_assert_false(user_view(alice)->can_claim);
    world_give_turn(alice, bob);
    world_give_turn(bob, alice);
    world_wait(DUEL_MOVE_TIME);
    g_assert_true(user_view(alice)->can_claim);
}

static void test_several_at_once(void)
{
    begin();
    Match *with_bob = user_match(alice);
    User *carol = world_user("carol@test/desk");
    world_start_duel(carol, alice);
    for (guint i = 0; i < 5; i++) {
        world_play(with_bob, user_match(bob), 1);
        world_play(user_match(alice), user_match(carol), 1);
    }
    g_assert_cmpuint(position_field(&user_view(carol)->position)->clicks, ==, 5);
}

static void test_work_limit(void)
{
    alice = world_user("alice@test/desk");
    bob = world_user("bob@test/desk");
    core_set_work_limit(alice->core, 5);
    core_set_work_limit(bob->core, 5);
    world_start_duel(alice, bob);
    while (user_view(alice)->phase == MATCH_PLAYING) {
        user_click(user_view(alice)->can_move ? alice : bob);
        world_wait(DUEL_SECOND);
    }
    g_assert_cmpint(user_view(alice)->outcome.ending, ==, ENDING_LIMIT);
    g_assert_cmpint(user_view(bob)->outcome.ending, ==, ENDING_LIMIT);
    g_assert_cmpint(user_view(bob)->outcome.winner, ==,
                    field_leader(position_field(&user_view(bob)->position)));
    assert_same_field(user_view(alice), user_view(bob));
    assert_contains(user_view(alice)->status, "too complex");
}

static void test_bad_stanzas_change_nothing(void)
{
    begin();
    User *carol = world_user_without_parlour("carol@test/desk");
    guint before = position_field(&user_view(bob)->position)->clicks;
    bob->is_deaf = TRUE;
    user_click(alice);
    world_settle();
    bob->is_deaf = FALSE;
    const char *move = user_last_sent(alice, "<play");
    user_send(carol, move);
    world_settle();

    const char *payload = strstr(move, "<play");
    g_autofree char *padding = g_strnfill(XML_MAX_BYTES, ' ');
    const char *const wrappings[] = {
        "<message from='alice@test/desk'><sent xmlns='urn:xmpp:carbons:2'><message>@</sent></message>",
        "<message from='alice@test/desk' type='error'>@",
        "<message from='alice@test/desk' type='groupchat'>@",
        "<message from='alice@test/desk'>_@",
        "<message from='alice@test/desk'><unclosed>@",
        "<!DOCTYPE x [<!ENTITY a 'b'>]><message from='alice@test/desk'>@",
        "<message>@",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(wrappings); i++) {
        g_autoptr(GString) text = g_string_new(wrappings[i]);
        g_string_replace(text, "_", padding, 1);
        g_string_replace(text, ">@", ">\1", 1);
        g_string_replace(text, " @", " \1", 1);
        g_assert_cmpuint(g_string_replace(text, "\1", payload, 1), ==, 1);
        core_receive(bob->core, bob->bare, text->str, TRUE);
    }
    world_settle();
    g_assert_cmpuint(position_field(&user_view(bob)->position)->clicks, ==, before);
    assert_phase(bob, MATCH_PLAYING);
    user_send(alice, move);
    world_settle();
    g_assert_cmpuint(position_field(&user_view(bob)->position)->clicks, ==, before + 1);
}

static void add_tests(void)
{
    world_add_test("/duels/whole-game", test_whole_game);
    world_add_test("/duels/click-is-pending-at-once", test_click_is_pending_at_once);
    world_add_test("/duels/quiet-while-thinking", test_quiet_while_thinking);
    world_add_test("/duels/resign-and-rematch", test_resign_and_rematch);
    world_add_test("/duels/draw-offered-while-waiting", test_draw_offered_while_waiting);
    world_add_test("/duels/draw-offered-on-turn", test_draw_offered_on_turn);
    world_add_test("/duels/click-declines-draw", test_click_declines_draw);
    world_add_test("/duels/claim-for-no-move", test_claim_for_no_move);
    world_add_test("/duels/claim-for-no-answer", test_claim_for_no_answer);
    world_add_test("/duels/claims-cross", test_claims_cross);
    world_add_test("/duels/adjournment", test_adjournment);
    world_add_test("/duels/several-at-once", test_several_at_once);
    world_add_test("/duels/work-limit", test_work_limit);
    world_add_test("/duels/bad-stanzas-change-nothing", test_bad_stanzas_change_nothing);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
