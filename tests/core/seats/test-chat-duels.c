/* A player with Parlour against a guest, by text. */
#include "plugin/core/seats/chat/guest-list.h"
#include "tests/core/seats/talking.h"

#define DAY (DUEL_MINUTE * 60 * 24)

static gboolean may_play(const char *guest)
{
    DuelName duel;
    return guest_list_find(&(GuestKey){.account = "alice@test", .guest = guest}, &duel) !=
           GUEST_UNKNOWN;
}

static char *closed_cells(const Field *field, guint count)
{
    GString *names = g_string_new(NULL);
    for (guint cell = 0; count > 0 && cell < field_cell_count(field); cell++) {
        g_autofree char *name = field_cell_name(field, cell);
        if (field_can_open(field, cell) && count-- > 0)
            g_string_append_printf(names, "%s, ", name);
    }
    return g_string_free(names, FALSE);
}

static void test_invitation_stands_alone(void)
{
    g_assert_false(may_play(GUEST));
    User *alice = talking_invite(FIELD_QUICK);
    g_assert_cmpuint(talk.said->len, ==, 1);
    const char *invitation = talking_take();
    assert_contains(invitation, "First to 10 wins.");
    assert_contains(invitation, "alice’s computer runs the game for both");
    assert_contains(invitation, "Answer “yes” to play, or “no”.");
    g_assert_true(may_play(GUEST));

    guint stanzas = alice->sent->len;
    guest_says(alice, "what is this?");
    g_assert_cmpstr(talking_take(), ==, "");
    guest_says(alice, "c7");
    guest_says(alice, "board");
    g_assert_cmpstr(talking_take(), ==, "If that was meant for MineField, write “play” to begin.");
    world_wait(DAY);
    assert_phase(alice, MATCH_CALLING);
    guest_says(alice, "No");
    assert_status(alice, "bob declined the challenge.");
    g_assert_cmpstr(talking_take(), ==, "");
    g_assert_cmpuint(alice->sent->len, ==, stanzas);
}

static void test_invitation_outlasts_its_window_but_not_a_week(void)
{
    User *alice = talking_invite(FIELD_QUICK);
    match_release(user_match(alice));
    talking_restart(alice);
    world_wait(6 * DAY);
    g_assert_cmpuint(alice->matches->len, ==, 0);
    guest_says(alice, "play");
    assert_phase(alice, MATCH_PLAYING);
    match_resign(user_match(alice));
    match_rematch(user_match(alice));
    match_release(user_match(alice));
    talking_restart(alice);
    world_wait(8 * DAY);
    talking_take();
    guest_says(alice, "yes");
    g_assert_cmpstr(talking_take(), ==, "");
    g_assert_cmpuint(alice->matches->len, ==, 0);
}

static void play_whole_game(FieldShape shape)
{
    User *alice = talking_start(shape);
    guint stanzas = alice->sent->len;
    while (user_view(alice)->phase == MATCH_PLAYING) {
        gboolean is_guests_click = !user_view(alice)->can_move;
        (is_guests_click ? guest_moves : user_click)(alice);
        world_settle();
        gboolean is_alices_turn = user_view(alice)->can_move;
        g_assert_cmpuint(talk.said->len, ==, is_guests_click || !is_alices_turn ? 1 : 0);
        g_assert_cmpint(g_str_has_prefix(talking_take(), "```"), ==, !is_alices_turn);
    }
    g_assert_cmpuint(alice->sent->len, ==, stanzas);
    g_autoptr(Record) record = match_to_record(user_match(alice));
    g_assert_true(record->by_chat);
    g_autoptr(GArray) fields = minefield_replay(record, NULL, NULL);
    g_assert_cmpmem(g_array_index(fields, Field, fields->len - 1).cells, FIELD_MAX_CELLS,
                    position_field(&user_view(alice)->position)->cells, FIELD_MAX_CELLS);
}

static void test_quick_game(void)
{
    play_whole_game(FIELD_QUICK);
}

static void test_classic_game(void)
{
    play_whole_game(FIELD_CLASSIC);
}

static void test_names_stay_text(void)
{
    User *alice = talking_user("alice@test/desk");
    core_set_player_name(alice->core, "```<b>&Wolfeschlegelsteinhausenbergerdorff_the_Elder");
    world_challenge(alice, world_user_without_parlour(GUEST "/phone"));
    world_wait(7 * DUEL_SECOND);
    match_play_by_chat(user_match(alice), MINEFIELD_CLASSIC);
    guest_says(alice, "yes");
    talking_pass_turn(alice, TRUE);
    assert_contains(talking_take(), "\n____b__Wolfe");
}

static void test_several_cells_stop_with_the_turn(void)
{
    User *alice = talking_start(FIELD_CLASSIC);
    guint longest = 0;
    do {
        Field before = *position_field(&user_view(alice)->position);
        g_autofree char *cells = closed_cells(&before, 4);
        talking_take();
        guest_says(alice, cells);
        const Field *after = position_field(&user_view(alice)->position);
        guint found = after->score[PLAYER_B] - before.score[PLAYER_B];
        gboolean has_missed = user_view(alice)->can_move;
        g_assert_cmpuint(after->clicks - before.clicks, ==, found + has_missed);
        g_assert_true(has_missed || found == 4 || field_is_finished(after));
        g_assert_cmpuint(talk.said->len, ==, 1);
        longest = MAX(longest, after->clicks - before.clicks);
    } while (talking_pass_turn(alice, TRUE));
    g_assert_cmpuint(longest, >, 1);
}

static void test_mistakes_get_one_line(void)
{
    User *alice = talking_start(FIELD_QUICK);
    guint clicks = position_field(&user_view(alice)->position)->clicks;
    guest_says(alice, "a1");
    g_assert_cmpstr(talking_take(), ==, "A1 is open already. Choose a closed cell.");
    guest_says(alice, "k1");
    g_assert_cmpstr(talking_take(), ==, "There is no K1: the cells go from A1 to J10.");
    guest_says(alice, "a11");
    g_assert_cmpstr(talking_take(), ==, "There is no A11: the cells go from A1 to J10.");
    guest_says(alice, "a0");
    g_assert_cmpstr(talking_take(), ==, "There is no A0: the cells go from A1 to J10.");
    guest_says(alice, "meet me at b5");
    guest_says(alice, "yes");
    guest_says_as(alice, "carol@test", "j10", NULL);
    g_assert_cmpstr(talking_take(), ==, "");
    g_assert_cmpuint(position_field(&user_view(alice)->position)->clicks, ==, clicks);

    g_assert_true(talking_pass_turn(alice, FALSE));
    talking_take();
    guest_moves(alice);
    g_assert_cmpstr(talking_take(), ==, "Not yet: it is alice’s turn.");
}

static void test_whose_lines_are_needed(void)
{
    User *alice = talking_start(FIELD_QUICK);
    g_assert_true(may_play(GUEST));
    g_assert_false(may_play("carol@test"));
    guest_says(alice, "resign");
    world_wait(DUEL_SECOND);
    g_assert_true(may_play(GUEST));
}

static void test_copy_of_an_early_move_never_plays(void)
{
    User *alice = talking_start(FIELD_CLASSIC);
    g_assert_true(talking_pass_turn(alice, FALSE));
    guest_says_as(alice, GUEST, "p16", "too-early");
    g_assert_true(talking_pass_turn(alice, TRUE));
    guint clicks = position_field(&user_view(alice)->position)->clicks;
    talking_take();
    talking_restart(alice);
    guest_says_as(alice, GUEST, "p16", "too-early");
    g_assert_cmpuint(position_field(&user_view(alice)->position)->clicks, ==, clicks);
    g_assert_cmpstr(talking_take(), ==, "");
}

static void test_restart_after_every_click(void)
{
    User *alice = talking_start(FIELD_QUICK);
    for (;;) {
        (user_view(alice)->can_move ? user_click : guest_moves)(alice);
        world_settle();
        if (user_view(alice)->phase != MATCH_PLAYING)
            break;
        MatchView before = *user_view(alice);
        talking_take();
        talking_restart(alice);
        world_settle();
        assert_same_field(user_view(alice), &before);
        g_assert_cmpstr(talking_take(), ==, "");
    }
    assert_contains(talking_take(), "Write “play” for another game.");
}

static void test_what_could_not_be_said_is_said_later(void)
{
    User *alice = talking_start(FIELD_QUICK);
    user_disconnect(alice);
    match_resign(user_match(alice));
    world_wait(DUEL_MINUTE);
    g_assert_cmpstr(talking_take(), ==, "");
    talking_restart(alice);
    world_settle();
    g_assert_cmpstr(
        talking_take(), ==,
        "bob wins: alice resigned. Games so far: alice 0, bob 1. Write “play” for another game.");
}

static void test_no_clock_and_no_claim(void)
{
    User *alice = talking_start(FIELD_QUICK);
    world_wait(29 * DAY);
    talking_take();
    g_assert_false(user_view(alice)->can_claim);
    match_claim(user_match(alice));
    match_offer_adjournment(user_match(alice));
    assert_status(alice, "It is bob’s turn.");
    g_assert_cmpint(user_view(alice)->adjournment, ==, OFFER_NONE);
    g_assert_cmpstr(talking_take(), ==, "");
}

static void test_draw_offered_by_either(void)
{
    User *alice = talking_start(FIELD_CLASSIC);
    guest_says(alice, "draw");
    g_assert_cmpstr(talking_take(), ==, "bob has offered alice a draw.");
    g_assert_cmpint(user_view(alice)->draw, ==, OFFER_THEIRS);
    guest_moves(alice);
    g_assert_cmpint(user_view(alice)->draw, ==, OFFER_NONE);
    talking_take();
    match_offer_draw(user_match(alice));
    g_assert_cmpstr(talking_take(), ==, "alice offers a draw. Write “draw” to accept.");
    guest_says(alice, "Draw");
    assert_contains(talking_take(), "alice and bob drew, ");
    g_assert_cmpint(user_view(alice)->outcome.ending, ==, ENDING_DRAW);
}

static void test_board_that_was_put_away_returns_for_a_move(void)
{
    User *alice = talking_start(FIELD_QUICK);
    g_autofree char *cell = closed_cells(position_field(&user_view(alice)->position), 1);
    match_release(user_match(alice));
    talking_restart(alice);
    core_resume(alice->core, alice->bare, GUEST);
    guest_says(alice, "board");
    assert_contains(talking_take(), "   A B C D E F G H I J\n");
    world_wait(DUEL_MINUTE);
    g_assert_cmpuint(alice->matches->len, ==, 0);
    guest_says(alice, cell);
    assert_phase(alice, MATCH_PLAYING);
}

static void test_rematch_asked_by_either(void)
{
    User *alice = talking_start(FIELD_CLASSIC);
    guest_says(alice, "resign");
    talking_take();
    match_rematch(user_match(alice));
    g_assert_cmpstr(talking_take(), ==,
                    "alice asks for a rematch at MineField. Answer “yes” to play, or “no”.");
    guest_says(alice, "yes");
    g_assert_cmpint(user_view(alice)->me, ==, PLAYER_B);
    assert_contains(talking_take(), "First to 26 mines wins.");
    guest_says(alice, "resign");

    world_wait(DUEL_SECOND);
    talking_restart(alice);
    talking_take();
    guest_says(alice, "play");
    g_assert_cmpstr(talking_take(), ==, "Waiting for alice to accept…");
    g_assert_cmpuint(position_field(&user_view(alice)->position)->shape.columns, ==, 16);
    match_decline(user_match(alice));
    g_assert_cmpstr(talking_take(), ==, "There can be no game just now. Try again later.");
    guest_says(alice, "play quick");
    match_accept(user_match(alice), FALSE);
    assert_status(alice, "Your turn.");
    assert_contains(talking_take(), "The game is on. alice begins.");
}

static void test_occupant_is_followed_and_waited_for(void)
{
    User *alice = talking_user("alice@test/desk");
    User *bob = world_user_without_parlour(GUEST "/phone");
    user_join(alice, "al");
    user_join(bob, "bo");
    core_challenge(alice->core, alice->bare, PEER_OCCUPANT, ROOM "/bo", NULL, TRUE, &world.terms);
    world_wait(7 * DUEL_SECOND);
    match_play_by_chat(user_match(alice), MINEFIELD_QUICK);
    guest_says_as(alice, ROOM "/eve", "yes", NULL);
    assert_phase(alice, MATCH_CALLING);
    guest_says_as(alice, ROOM "/bo", "yes", NULL);
    user_rename(bob, "bobby");
    world_settle();
    g_assert_true(may_play(ROOM "/bobby"));
    g_assert_false(may_play(ROOM "/bo"));
    user_leave(bob);
    talking_take();
    g_assert_true(talking_pass_turn(alice, TRUE));
    g_assert_cmpstr(talking_take(), ==, "");
    user_join(bob, "bobby");
    world_settle();
    assert_contains(talking_take(), "Your turn");
    g_assert_cmpuint(world.room_lines->len, ==, 0);
}

static void test_old_host_has_no_offer(void)
{
    User *alice = world_user("alice@test/desk");
    world_challenge(alice, world_user_without_parlour(GUEST "/phone"));
    world_wait(7 * DUEL_SECOND);
    g_assert_true(user_view(alice)->no_parlour);
    g_assert_false(user_view(alice)->offers_chat);
}

static void add_tests(void)
{
    talking_add_test("/chat/invitation/stands-alone", test_invitation_stands_alone);
    talking_add_test("/chat/invitation/lasts", test_invitation_outlasts_its_window_but_not_a_week);
    talking_add_test("/chat/invitation/old-host", test_old_host_has_no_offer);
    talking_add_test("/chat/game/quick", test_quick_game);
    talking_add_test("/chat/game/classic", test_classic_game);
    talking_add_test("/chat/game/names", test_names_stay_text);
    talking_add_test("/chat/game/several-cells", test_several_cells_stop_with_the_turn);
    talking_add_test("/chat/game/mistakes", test_mistakes_get_one_line);
    talking_add_test("/chat/game/whose-lines", test_whose_lines_are_needed);
    talking_add_test("/chat/game/draw", test_draw_offered_by_either);
    talking_add_test("/chat/game/rematch", test_rematch_asked_by_either);
    talking_add_test("/chat/game/occupant", test_occupant_is_followed_and_waited_for);
    talking_add_test("/chat/sleep/copy", test_copy_of_an_early_move_never_plays);
    talking_add_test("/chat/sleep/restart", test_restart_after_every_click);
    talking_add_test("/chat/sleep/said-later", test_what_could_not_be_said_is_said_later);
    talking_add_test("/chat/sleep/no-claim", test_no_clock_and_no_claim);
    talking_add_test("/chat/sleep/put-away", test_board_that_was_put_away_returns_for_a_move);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
