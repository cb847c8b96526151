/* Guests who come by themselves, as they do to a bot. */
#include "plugin/core/seats/chat/dialogue/dialogue.h"
#include "plugin/core/seats/chat/guest-router.h"
#include "tests/core/seats/talking.h"

static User *new_bot(void)
{
    User *bot = talking_user("bot@test/bot");
    core_set_takes_guests(bot->core, TRUE);
    return bot;
}

static void start_game(User *bot, const char *guest, const char *word)
{
    guest_says_as(bot, guest, word, NULL);
    match_accept(user_match(bot), FALSE);
    world_settle();
}

static void test_only_a_bot_takes_strangers(void)
{
    User *alice = talking_user("alice@test/desk");
    guest_says(alice, "play");
    guest_says(alice, "help");
    g_assert_cmpuint(alice->matches->len + talk.said->len, ==, 0);
}

static void test_word_chooses_the_field(void)
{
    User *bot = new_bot();
    start_game(bot, GUEST, "play classic");
    g_assert_cmpuint(talk.said->len, ==, 2);
    assert_contains(talking_take(), "First to 26 wins. bot’s computer runs the game");
    guest_says(bot, "resign");
    talking_take();
    start_game(bot, GUEST, "play");
    g_assert_cmpuint(position_field(&user_view(bot)->position)->shape.columns, ==, 10);
    g_assert_cmpstr(talking_take(), ==, "The game is on. bot begins.");
}

static void test_echo_dies_out(void)
{
    User *bot = new_bot();
    guest_says(bot, "hello");
    guint answers = 0;
    for (; talk.said->len > 0; answers++) {
        g_autofree char *echo = g_strdup(talking_take());
        guest_says(bot, echo);
    }
    g_assert_cmpuint(answers, ==, GUEST_HINTS_PER_HOUR);
}

static void test_chat_beside_a_duel_gets_no_hint(void)
{
    User *bot = new_bot();
    world_start_duel(world_user(GUEST "/desk"), bot);
    guest_says(bot, "good luck");
    g_assert_cmpstr(talking_take(), ==, "");
}

static void test_answers_are_limited_but_moves_are_not(void)
{
    User *bot = new_bot();
    start_game(bot, GUEST, "play");
    talking_take();
    for (int i = 0; i < 50; i++)
        guest_says(bot, i % 2 ? "help" : "board");
    g_assert_cmpuint(talk.said->len, ==, DIALOGUE_ANSWERS_PER_MINUTE);
    talking_take();
    guest_moves(bot);
    g_assert_cmpuint(talk.said->len, ==, 1);
    world_wait(DUEL_MINUTE);
    guest_says(bot, "help");
    g_assert_cmpuint(talk.said->len, ==, 2);
}

static gboolean admit_nobody(const char *sender, void *unused)
{
    return FALSE;
}

static void test_games_are_limited(void)
{
    User *bot = new_bot();
    for (int i = 0; i < GUEST_GAMES_PER_HOUR; i++) {
        start_game(bot, GUEST, "play");
        guest_says(bot, "play");
        guest_says(bot, "resign");
    }
    g_assert_cmpuint(bot->matches->len, ==, GUEST_GAMES_PER_HOUR);
    talking_take();
    guest_says(bot, "play");
    g_assert_cmpstr(talking_take(), ==, "That is enough games for this hour. Try again later.");

    start_game(bot, "carol@test", "play");
    core_set_admission(bot->core, admit_nobody, NULL);
    talking_take();
    guest_says_as(bot, "dave@test", "play", NULL);
    g_assert_cmpstr(talking_take(), ==,
                    "Too many games are under way. Try again in a few minutes.");
}

static void test_sleeping_guest_holds_no_seat(void)
{
    User *bot = new_bot();
    start_game(bot, GUEST, "play");
    match_release(user_match(bot));
    talking_restart(bot);
    core_set_takes_guests(bot->core, TRUE);
    core_resume(bot->core, bot->bare, NULL);
    world_settle();
    g_assert_cmpuint(bot->matches->len, ==, 0);
    guest_says(bot, "e5");
    g_assert_cmpuint(position_field(&user_view(bot)->position)->clicks, ==, 1);
}

static guint count_said_to_room(void)
{
    g_auto(GStrv) addressees = g_strsplit(talk.addressees->str, " ", -1);
    guint count = 0;
    for (char **each = addressees; *each; each++)
        count += g_str_equal(*each, ROOM);
    return count;
}

static User *open_table(User *bot)
{
    User *ann = world_user_without_parlour("ann@test/phone");
    User *ben = world_user_without_parlour("ben@test/phone");
    ann->shows_address = ben->shows_address = TRUE;
    user_join(bot, "dealer");
    user_join(ann, "ann");
    user_join(ben, "ben");
    occupant_says_to_room(bot, "ann", "help");
    g_assert_cmpstr(talking_take(), ==, "");
    occupant_says_to_room(bot, "ann", "play");
    occupant_says_to_room(bot, "ann", "play");
    occupant_says_to_room(bot, "ben", "yes");
    g_assert_cmpuint(talk.said->len, ==, 1);
    assert_phase(bot, MATCH_CALLING);
    g_assert_false(user_view(bot)->open_challenge);
    occupant_says_to_room(bot, "ben", "play");
    return ann;
}

static void test_table(void)
{
    User *bot = new_bot();
    User *ann = open_table(bot);
    assert_contains(talk.addressees->str, ROOM "/ann ");
    assert_contains(talk.addressees->str, ROOM "/ben ");
    g_assert_false(user_view(bot)->can_move);
    User *carol = world_user("carol@test/x");
    user_join(carol, "carol");
    core_open_lobby(bot->core, bot->bare, ROOM);
    core_open_lobby(carol->core, carol->bare, ROOM);
    world_wait(10 * DUEL_SECOND);
    const GArray *dealt = evening_overview(lobby_evening(carol->lobby))->dealt;
    g_assert_cmpuint(dealt->len, ==, 1);
    g_assert_cmpstr(g_array_index(dealt, DealtTable, 0).names[PLAYER_B], ==, "ben");

    occupant_says_to_room(bot, "eve", "a1");
    talking_take();
    guest_says_as(bot, ROOM "/ben", "a1", NULL);
    g_assert_cmpstr(talking_take(), ==, "Not yet: it is ann’s turn.");
    g_assert_cmpuint(position_field(&user_view(bot)->position)->clicks, ==, 0);
    user_rename(ann, "anna");
    occupant_says_to_room(bot, "anna", "a1");
    g_assert_cmpuint(position_field(&user_view(bot)->position)->clicks, ==, 1);
    guest_says_as(bot, ROOM "/ben", "resign", NULL);
    world_wait(10 * DUEL_SECOND);
    g_assert_nonnull(strstr(talking_take(), "MineField: ann wins: ben resigned."));
    g_assert_cmpuint(count_said_to_room(), ==, 2);
    dealt = evening_overview(lobby_evening(carol->lobby))->dealt;
    g_assert_cmpuint(dealt->len, ==, 1);
    g_assert_cmpint(g_array_index(dealt, DealtTable, 0).outcome.winner, ==, PLAYER_A);
}

static void test_table_where_private_messages_are_forbidden(void)
{
    User *bot = new_bot();
    open_table(bot);
    g_autofree char *bounce = g_strdup_printf(
        "<message type='error' from='" ROOM "/ben' id='%s'><error type='auth'>"
        "<forbidden xmlns='urn:ietf:params:xml:ns:xmpp-stanzas'/></error></message>",
        talk.ticket);
    talking_take();
    g_string_truncate(talk.addressees, 0);
    core_receive(bot->core, bot->bare, bounce, FALSE);
    world_wait(10 * DUEL_SECOND);
    g_assert_cmpstr(talk.addressees->str, ==, ROOM " ");
    g_assert_nonnull(strstr(talking_take(), "```"));
    occupant_says_to_room(bot, "ann", "a1");
    g_assert_cmpuint(position_field(&user_view(bot)->position)->clicks, ==, 1);
}

static void test_play_after_the_last_mine(void)
{
    User *bot = new_bot();
    start_game(bot, GUEST, "play");
    for (guint game = 1; game <= 2; game++) {
        while (talking_pass_turn(bot, FALSE) && talking_pass_turn(bot, TRUE))
            continue;
        match_release(user_match(bot));
        world_wait(15 * DUEL_SECOND);
        if (game == 2) {
            talking_restart(bot);
            core_set_takes_guests(bot->core, TRUE);
        }
        start_game(bot, GUEST, "play");
        assert_phase(bot, MATCH_PLAYING);
        g_assert_cmpuint(position_field(&user_view(bot)->position)->clicks, ==, 0);
    }
}

static User *occupant(const char *nick, gboolean shows_address)
{
    g_autofree char *address = g_strdup_printf("%s%u@test/phone", nick, world.delivered++);
    User *user = world_user_without_parlour(address);
    user->shows_address = shows_address;
    user_join(user, nick);
    return user;
}

/* Ann is on turn, and the game has left memory. */
static User *sleeping_table(User *bot, gboolean shows_addresses)
{
    user_join(bot, "dealer");
    User *ann = occupant("ann", shows_addresses);
    occupant("ben", TRUE);
    occupant_says_to_room(bot, "ann", "play");
    occupant_says_to_room(bot, "ben", "play");
    match_release(user_match(bot));
    world_wait(3 * DUEL_MINUTE);
    return ann;
}

static void test_next_holder_of_a_nick(void)
{
    User *bot = new_bot();
    User *ann = sleeping_table(bot, TRUE);
    user_leave(ann);
    User *eve = occupant("ann", TRUE);
    talking_take();
    occupant_says_to_room(bot, "ann", "resign");
    occupant_says_to_room(bot, "ann", "a1");
    g_assert_cmpstr(talking_take(), ==, "");
    user_leave(eve);
    user_join(ann, "ann");
    occupant_says_to_room(bot, "ann", "a1");
    assert_phase(bot, MATCH_PLAYING);
    g_assert_cmpuint(position_field(&user_view(bot)->position)->clicks, ==, 1);
}

static char *take_seat_number(void)
{
    const char *words = strstr(talking_take(), "leaves it, write ");
    g_assert_nonnull(words);
    return g_strndup(words + strlen("leaves it, write "), 6);
}

static void test_room_that_does_not_say_who_is_who(void)
{
    User *bot = new_bot();
    User *ann = sleeping_table(bot, FALSE);
    g_autofree char *number = take_seat_number();
    user_leave(ann);
    user_join(ann, "ann");
    occupant_says_to_room(bot, "ann", "resign");
    g_assert_cmpstr(talking_take(), ==,
                    "To take this seat again, write the number that I sent you.");
    occupant_says_to_room(bot, "ann", number);
    g_autofree char *next = take_seat_number();
    occupant_says_to_room(bot, "ann", "a1");
    g_assert_cmpuint(position_field(&user_view(bot)->position)->clicks, ==, 1);

    user_leave(ann);
    occupant("ann", FALSE);
    occupant_says_to_room(bot, "ann", number);
    occupant_says_to_room(bot, "ann", "resign");
    assert_phase(bot, MATCH_PLAYING);
}

static void add_tests(void)
{
    talking_add_test("/guest-router/strangers", test_only_a_bot_takes_strangers);
    talking_add_test("/guest-router/field", test_word_chooses_the_field);
    talking_add_test("/guest-router/echo", test_echo_dies_out);
    talking_add_test("/guest-router/chat", test_chat_beside_a_duel_gets_no_hint);
    talking_add_test("/guest-router/answers", test_answers_are_limited_but_moves_are_not);
    talking_add_test("/guest-router/games", test_games_are_limited);
    talking_add_test("/guest-router/sleeping", test_sleeping_guest_holds_no_seat);
    talking_add_test("/guest-router/table", test_table);
    talking_add_test("/guest-router/public-table", test_table_where_private_messages_are_forbidden);
    talking_add_test("/guest-router/second-game", test_play_after_the_last_mine);
    talking_add_test("/guest-router/next-holder", test_next_holder_of_a_nick);
    talking_add_test("/guest-router/anonymous-room", test_room_that_does_not_say_who_is_who);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
