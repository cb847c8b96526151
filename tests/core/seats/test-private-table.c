/* Two guests whom a bot deals for, each in their own chat. */
#include "plugin/core/seats/chat/invitation.h"
#include "plugin/core/seats/chat/invitee-list.h"
#include "tests/core/seats/talking.h"

#define ANN "ann@test"
#define BOB "bob@test"
#define CY "cy@test"

static const ComputerManner manner = {.level = OPPONENT_GREEDY};

static gboolean is_local(const char *inviter, const char *invitee, void *data)
{
    return strstr(invitee, "test") != NULL;
}

static void set_up(User *bot)
{
    core_set_takes_guests(bot->core, TRUE);
    core_set_inviting(bot->core, is_local, NULL);
}

static User *new_bot(void)
{
    User *bot = talking_user("bot@test/bot");
    set_up(bot);
    return bot;
}

static void restart(User *bot)
{
    user_disconnect(bot);
    user_stop_core(bot);
    talking_start_core(bot);
    set_up(bot);
    user_connect(bot);
    world_settle();
}

/* All that the bot says in answer, to anybody. */
static const char *say(User *bot, const char *from, const char *text)
{
    talking_take();
    g_string_truncate(talk.addressees, 0);
    guest_says_as(bot, from, text, NULL);
    world_wait(5 * DUEL_SECOND);
    return talking_take();
}

#define assert_only_to(guest) g_assert_cmpstr(talk.addressees->str, ==, guest " ")

static void test_a_game_outlasts_restarts_and_has_a_rematch(void)
{
    User *bot = new_bot();
    const char *said = say(bot, ANN, "Play four with Bob@test.");
    assert_contains(said, "ann invites you to Four in a Row");
    assert_contains(said, "I run the game for both players.");
    assert_contains(said, "I have invited bob");
    restart(bot);
    say(bot, BOB, "yes");
    assert_contains(say(bot, BOB, "1"), "it is ann’s turn");
    for (int round = 0; round < 3; round++) {
        say(bot, ANN, "1");
        assert_contains(talk.addressees->str, BOB);
        restart(bot);
        say(bot, BOB, "2");
    }
    assert_contains(say(bot, ANN, "1"), "ann wins");
    assert_contains(talk.addressees->str, ANN);
    assert_contains(talk.addressees->str, BOB);

    restart(bot);
    assert_contains(say(bot, ANN, "play"), "ann asks for a rematch at Four in a Row");
    say(bot, BOB, "play ann@test");
    assert_contains(say(bot, ANN, "1"), "it is bob’s turn");
}

static void test_one_invitation_until_they_write(void)
{
    User *bot = new_bot();
    say(bot, ANN, "play bob@test");
    assert_contains(say(bot, ANN, "play cy@test"), "An invitation is still open");
    assert_contains(say(bot, ANN, "resign"), "no game with bob");
    assert_only_to(ANN);
    restart(bot);
    world_sleep(4 * GUEST_INVITATION_TIME);
    assert_contains(say(bot, CY, "play bob@test"), "has not answered my last invitation");
    assert_only_to(CY);
    assert_contains(say(bot, BOB, "yes"), "no longer open");
    assert_contains(say(bot, CY, "play bob@test"), "cy invites you");
    world_sleep(GUEST_INVITATION_TIME);
    world_wait(DUEL_MINUTE);
    assert_contains(talking_take(), "bob did not answer within a week.");
}

static void test_no_and_stop_are_respected(void)
{
    User *bot = new_bot();
    say(bot, ANN, "play bob@test");
    assert_contains(say(bot, BOB, "no"), "no game with bob");
    assert_contains(say(bot, ANN, "play bob@test"), "Try again tomorrow");
    assert_only_to(ANN);
    world_sleep(INVITEE_REST_TIME);
    assert_contains(say(bot, ANN, "play bob@test"), "ann invites you");
    say(bot, BOB, "stop");
    world_sleep(2 * INVITEE_REST_TIME);
    assert_contains(say(bot, CY, "play bob@test"), "I may not invite bob");
    assert_only_to(CY);
}

static void test_who_cannot_be_invited(void)
{
    User *bot = new_bot();
    assert_contains(say(bot, ANN, "play zed@elsewhere"), "I may not invite zed@elsewhere");
    assert_only_to(ANN);
    assert_contains(say(bot, ANN, "play ann@test"), "against yourself");
    assert_contains(say(bot, ANN, "play chess"), "write a person’s address");
    assert_contains(say(bot, "ann@elsewhere", "play bob@test"), "ann@elsewhere invites you");
    say(bot, BOB, "yes");
    assert_contains(say(bot, CY, "play bob@test"), "bob has another game with me");
    assert_only_to(CY);
}

static void test_a_nick_in_the_room(void)
{
    User *bot = new_bot();
    user_join(bot, "bot");
    user_join(world_user_without_parlour(ANN "/phone"), "ann");
    user_join(world_user_without_parlour(BOB "/phone"), "Bob B.");
    occupant_says_to_room(bot, "ann", "play it cool");
    g_assert_cmpstr(talking_take(), ==, "");
    g_string_truncate(talk.addressees, 0);
    occupant_says_to_room(bot, "ann", "play with bob b");
    world_wait(5 * DUEL_SECOND);
    assert_contains(talking_take(), "ann invites you");
    assert_contains(talk.addressees->str, ROOM "/Bob B. ");
    g_assert_null(strstr(talk.addressees->str, ROOM " "));
    assert_contains(say(bot, ROOM "/Bob B.", "yes"), "```");
    g_assert_null(strstr(talk.addressees->str, ROOM " "));
}

static gint asked_level;

static Move note_level(const Position *position, OpponentLevel level, GRand *rand)
{
    g_atomic_int_set(&asked_level, (int)level);
    return position_random_move(position, 0);
}

static void keep_match(Core *core, Match *match, Match **latest)
{
    g_set_object(latest, match);
}

/* The guest moves first, unless it is a rematch. */
static int level_after(User *bot, const char *request)
{
    g_autoptr(Match) match = NULL;
    gulong handler = g_signal_connect(bot->core, "match-added", G_CALLBACK(keep_match), &match);
    g_atomic_int_set(&asked_level, -1);
    say(bot, ANN, request);
    g_signal_handler_disconnect(bot->core, handler);
    match_accept(match, FALSE);
    world_wait(5 * DUEL_SECOND);
    if (duel_turn(match_duel(match)) != match_view(match)->me)
        say(bot, ANN, "4");
    while (g_atomic_int_get(&asked_level) < 0)
        world_wait(DUEL_SECOND);
    say(bot, ANN, "resign");
    return g_atomic_int_get(&asked_level);
}

static void test_the_chosen_level_stays(void)
{
    static Rules spied;
    const Rules *four = rules_find("four");
    spied = *four;
    spied.choose = note_level;
    rules_register(&spied);
    User *bot = new_bot();
    core_set_computer(bot->core, &manner);
    g_assert_cmpint(level_after(bot, "play four"), ==, OPPONENT_GREEDY);
    g_assert_cmpint(level_after(bot, "play four Easy!"), ==, OPPONENT_EASY);
    g_assert_cmpint(level_after(bot, "play four"), ==, OPPONENT_EASY);
    rules_register(four);
}

static void add_tests(void)
{
    talking_add_test("/private-table/game", test_a_game_outlasts_restarts_and_has_a_rematch);
    talking_add_test("/private-table/once", test_one_invitation_until_they_write);
    talking_add_test("/private-table/no-and-stop", test_no_and_stop_are_respected);
    talking_add_test("/private-table/refusals", test_who_cannot_be_invited);
    talking_add_test("/private-table/nick", test_a_nick_in_the_room);
    talking_add_test("/private-table/level", test_the_chosen_level_stays);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
