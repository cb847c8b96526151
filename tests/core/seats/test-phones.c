/* A guest's real life: lines that come twice or late, boards that bounce, and games that stall. */
#include <glib/gstdio.h>

#include "plugin/core/disk/history.h"
#include "plugin/core/seats/chat/chat-seat.h"
#include "plugin/core/seats/chat/guest-list.h"
#include "tests/core/seats/talking.h"

#define DAY (DUEL_MINUTE * 60 * 24)
#define UUID "0f8fad5b-d9cb-469f-a165-70867728950e"
#define SEND(user, ...)                                                                            \
    guest_sends(user, &(ChatLine){.kind = PEER_CONTACT, .peer = GUEST, __VA_ARGS__})
#define assert_moves(user, count) g_assert_cmpuint(user_view(user)->position.moves, ==, count)
#define assert_silence() g_assert_cmpstr(talking_take(), ==, "")

static void alice_moves(User *alice)
{
    world_wait(5 * DUEL_SECOND);
    match_move(user_match(alice), user_view(alice)->position.moves / 2 % 7);
    world_settle();
    talking_take();
}

/* Four in a Row, where a move that counted twice would be legal. The guest is on turn. */
static User *start_four(void)
{
    world.terms = (GameTerms){.rules = rules_find("four"), .best_of = 1};
    User *alice = talking_user("alice@test/desk");
    world_challenge(alice, world_user_without_parlour(GUEST "/phone"));
    world_wait(7 * DUEL_SECOND);
    match_play_by_chat(user_match(alice), 0);
    guest_says(alice, "yes");
    alice_moves(alice);
    return alice;
}

static void test_stanza_archived_twice(void)
{
    User *alice = start_four();
    SEND(alice, .text = "4", .id = "first", .origin_id = UUID);
    alice_moves(alice);
    talking_restart(alice);
    SEND(alice, .text = "4", .id = "second", .origin_id = UUID);
    assert_moves(alice, 3);
    assert_silence();
}

static void test_id_that_repeats(void)
{
    User *alice = start_four();
    SEND(alice, .text = "board", .origin_id = "aab2");
    SEND(alice, .text = "4", .origin_id = "aab2");
    alice_moves(alice);
    SEND(alice, .text = "4", .origin_id = "aab2");
    assert_moves(alice, 3);
    assert_contains(talking_take(), "Did you mean 4?");
    SEND(alice, .text = "yes", .origin_id = "aab2");
    assert_moves(alice, 4);
}

static void test_move_older_than_its_board(void)
{
    User *alice = start_four();
    SEND(alice, .text = "4");
    gint64 impatient = clock_now();
    alice_moves(alice);
    SEND(alice, .text = "5", .sent_at = impatient);
    assert_contains(talking_take(), "Did you mean 5?");
    SEND(alice, .text = "resign", .sent_at = impatient - DAY);
    assert_phase(alice, MATCH_PLAYING);
    assert_moves(alice, 3);
    SEND(alice, .text = "5", .sent_at = clock_now());
    assert_moves(alice, 4);
}

static void test_corrections(void)
{
    User *alice = start_four();
    SEND(alice, .text = "9", .origin_id = "1");
    SEND(alice, .text = "6", .origin_id = "2", .replaces = "1");
    alice_moves(alice);
    SEND(alice, .text = "5", .origin_id = "3", .replaces = "1");
    assert_moves(alice, 3);
    g_assert_cmpstr(talking_take(), ==,
                    "That move was played already, so the edit changes nothing.");
}

static void test_attempt_gets_a_line(void)
{
    User *alice = start_four();
    guest_says(alice, "c7");
    assert_contains(talking_take(), "Your turn, bob: send a column");
    guest_says(alice, "maybe 3?");
    assert_contains(talking_take(), "Did you mean 3?");
    SEND(alice, .text = "Dinner on Sunday?", .is_own = TRUE);
    guest_says(alice, "yes");
    assert_moves(alice, 1);
    SEND(alice, .is_unreadable = TRUE, .text = "");
    assert_contains(talking_take(), "send it again");
}

static void test_yes_to_a_later_question(void)
{
    User *alice = talking_invite(FIELD_QUICK);
    g_autofree char *invitation = g_strdup(talk.ticket);
    talking_take();
    SEND(alice, .text = "Are you coming to dinner on Sunday?", .is_own = TRUE);
    talking_restart(alice);
    guest_says(alice, "Yes");
    SEND(alice, .text = "👍", .is_reaction = TRUE, .reply_to = "dinner");
    guest_says(alice, "no");
    assert_phase(alice, MATCH_CALLING);
    g_assert_cmpstr(talking_take(), ==, "If that was meant for MineField, write “play” to begin.");
    SEND(alice, .text = "👍", .is_reaction = TRUE, .reply_to = invitation);
    assert_phase(alice, MATCH_PLAYING);
}

static void bounce_last(User *alice, gboolean is_final)
{
    g_autofree char *bounce = talking_bounce_of(GUEST, talk.ticket, is_final);
    core_receive(alice->core, alice->bare, bounce, TRUE);
    world_settle();
}

static void test_board_that_bounces_in_its_sleep(void)
{
    User *alice = start_four();
    match_release(user_match(alice));
    world_wait(10 * DUEL_MINUTE);
    bounce_last(alice, FALSE);
    world_wait(20 * DUEL_SECOND);
    assert_contains(talking_take(), "```");
    g_assert_null(strstr(alice->notes->str, "did not arrive"));
    bounce_last(alice, TRUE);
    assert_contains(alice->notes->str, "A message to bob did not arrive.");
    world_wait(2 * DUEL_MINUTE);
    assert_contains(talking_take(), "```");
}

static guint count_open_games(const User *user)
{
    g_autoptr(GArray) open = duel_folder_list(user->bare, DUELS_OPEN);
    return open->len;
}

static void test_result_that_bounces_late(void)
{
    User *alice = start_four();
    guest_says(alice, "resign");
    match_release(user_match(alice));
    world_wait(10 * DUEL_MINUTE);
    g_assert_cmpuint(count_open_games(alice), ==, 0);
    talking_take();
    bounce_last(alice, TRUE);
    assert_contains(alice->notes->str, "A message to bob did not arrive.");
    world_wait(20 * DUEL_SECOND);
    assert_contains(talking_take(), "bob resigned. Games so far: alice 1, bob 0.");
    bounce_last(alice, TRUE);
    talking_restart(alice);
    world_wait(10 * DUEL_MINUTE);
    assert_contains(talking_take(), "bob resigned. Games so far: alice 1, bob 0.");
    g_assert_cmpuint(count_open_games(alice), ==, 0);
    world_wait(DAY);
    assert_silence();
}

static void test_reminder_that_bounces(void)
{
    User *alice = start_four();
    match_release(user_match(alice));
    world_wait(DAY + 10 * DUEL_MINUTE);
    assert_contains(talking_take(), "alice is waiting for your move");
    bounce_last(alice, TRUE);
    assert_contains(alice->notes->str, "A message to bob did not arrive.");
    world_wait(DAY);
    g_assert_cmpuint(talk.said->len, ==, 1);
    assert_contains(talking_take(), "alice is waiting for your move");
}

static void test_invitation_that_bounces(void)
{
    User *alice = talking_invite(FIELD_QUICK);
    bounce_last(alice, TRUE);
    assert_phase(alice, MATCH_CLOSED);
    assert_contains(user_view(alice)->status, "turned back");
}

static FateKind hold(const char *text, const char *ticket)
{
    return FATE_HELD;
}

static void test_board_that_the_host_holds_back(void)
{
    User *alice = start_four();
    guest_says(alice, "4");
    talk.carry = hold;
    alice_moves(alice);
    assert_contains(user_view(alice)->status, "trusts their keys");
    talk.carry = NULL;
    world_wait(20 * DUEL_SECOND);
    assert_contains(talking_take(), "```\nYour turn, bob.");
    assert_status(alice, "It is bob’s turn.");
}

/* The game's file as it was when a line left. */
static struct {
    char *path;
    char *content;
    gsize size;
} crash;

static void remember_file(void)
{
    g_autoptr(GArray) open = duel_folder_list("alice@test", DUELS_OPEN);
    crash.path = duel_file_path_of("alice@test", DUELS_OPEN, &g_array_index(open, DuelName, 0));
    g_assert_true(g_file_get_contents(crash.path, &crash.content, &crash.size, NULL));
}

static void crash_with_remembered_file(User *alice)
{
    user_stop_core(alice);
    g_assert_true(g_file_set_contents(crash.path, crash.content, (gssize)crash.size, NULL));
    g_free(crash.path);
    g_free(crash.content);
}

static FateKind copy_file(const char *text, const char *ticket)
{
    remember_file();
    talk.carry = NULL;
    return FATE_LEFT;
}

static void test_crash_just_after_a_board(void)
{
    User *alice = start_four();
    guest_says(alice, "4");
    talk.carry = copy_file;
    alice_moves(alice);
    crash_with_remembered_file(alice);
    gint64 sent_at = clock_now() + DUEL_MINUTE;
    world_sleep(DAY / 2);
    talking_restart(alice);
    core_resume(alice->core, alice->bare, NULL);
    SEND(alice, .text = "5", .sent_at = sent_at);
    assert_moves(alice, 4);
}

static void test_crash_just_after_the_result(void)
{
    User *alice = start_four();
    guest_says(alice, "4");
    alice_moves(alice);
    guest_says(alice, "resign");
    assert_contains(talking_take(), "bob resigned");
    DuelName name = match_file_name(match_file(user_match(alice)));
    g_autofree char *settled = duel_file_path_of(alice->bare, DUELS_SETTLED, &name);
    remember_file();
    crash_with_remembered_file(alice);
    g_unlink(settled);
    talking_restart(alice);
    core_resume(alice->core, alice->bare, NULL);
    world_wait(DUEL_MINUTE);
    assert_silence();
}

static void test_disk_that_fails(void)
{
    User *alice = start_four();
    g_autofree char *folder = duel_folder_path(alice->bare, DUELS_OPEN);
    g_autofree char *aside = g_strconcat(folder, "-aside", NULL);
    g_assert_no_errno(g_rename(folder, aside));
    g_assert_true(g_file_set_contents(folder, "", 0, NULL));
    guest_says(alice, "4");
    world_wait(DUEL_MINUTE);
    g_assert_cmpuint(talk.said->len, ==, 1);
    assert_contains(talking_take(), "cannot be saved");
    g_assert_no_errno(g_unlink(folder));
    g_assert_no_errno(g_rename(aside, folder));
    world_wait(5 * DUEL_SECOND);
    g_assert_cmpstr(talking_take(), ==, "bob played column 4. It is alice’s turn.");
}

static void test_reminder_and_lapse(void)
{
    User *alice = start_four();
    match_release(user_match(alice));
    world_wait(DAY - DUEL_MINUTE);
    assert_silence();
    world_wait(28 * DAY);
    g_assert_cmpuint(talk.said->len, ==, 1);
    assert_contains(talking_take(), "alice is waiting for your move at Four in a Row");
    world_wait(2 * DAY);
    assert_contains(talking_take(), "has lapsed after 30 days");
    assert_contains(alice->notes->str, "has lapsed after 30 days");
    g_autoptr(History) history = history_read(HISTORY_DUELS, 1, NULL);
    g_assert_cmpint(((FinishedGame *)history->newest->pdata[0])->record->outcome.ending, ==,
                    ENDING_LAPSE);
    g_assert_cmpuint(history->head_to_head->len, ==, 0);
    guest_says(alice, "4");
    assert_contains(talking_take(), "has lapsed after 30 days");
}

static void test_player_is_reminded_too(void)
{
    User *alice = start_four();
    guest_says(alice, "4");
    talking_take();
    world_wait(2 * DAY);
    assert_silence();
    assert_contains(alice->notes->str, "bob has been waiting for your move.");
}

static void test_waiting_move_beats_the_lapse(void)
{
    User *alice = start_four();
    gint64 sent_at = clock_now() + DAY;
    user_disconnect(alice);
    world_sleep(40 * DAY);
    talking_restart(alice);
    core_resume(alice->core, alice->bare, NULL);
    world_wait(5 * DUEL_SECOND);
    SEND(alice, .text = "4", .sent_at = sent_at);
    world_wait(5 * DUEL_MINUTE);
    assert_phase(alice, MATCH_PLAYING);
    assert_moves(alice, 2);
}

static void test_stop(void)
{
    User *alice = start_four();
    guest_says(alice, "stop");
    assert_contains(talking_take(), "no more reminders or invitations");
    world_wait(31 * DAY);
    match_rematch(user_match(alice));
    world_settle();
    assert_contains(user_view(alice)->status, "bob has asked for no more invitations.");
    assert_silence();
    guest_says(alice, "play");
    assert_phase(alice, MATCH_INVITED);
    g_assert_false(guest_list_has_stopped(alice->bare, GUEST));
}

static void test_play_however_late(void)
{
    User *alice = start_four();
    guest_says(alice, "resign");
    assert_contains(talking_take(), "alice wins: bob resigned. Games so far: alice 1, bob 0.");
    g_autofree char *path = duel_file_path(alice->bare, DUELS_SETTLED, GUEST, user_view(alice)->id);
    match_release(user_match(alice));
    world_wait(100 * DAY);
    g_unlink(path);
    guest_says(alice, "again!");
    guest_says(alice, "stop");
    assert_silence();
    guest_says(alice, "play");
    assert_contains(talking_take(), "Waiting for alice to accept");
}

static void test_quiet_chat(void)
{
    User *alice = start_four();
    ChatSeat *seat = chat_seat_at(user_match(alice), SEAT_PEER);
    chat_seat_set_quiet(seat, TRUE);
    guest_says(alice, "4");
    match_move(user_match(alice), 0);
    world_settle();
    assert_silence();
    chat_seat_set_quiet(seat, FALSE);
    world_settle();
    assert_contains(talking_take(), "```\nYour turn, bob");
}

static User *start_bot(User *bot)
{
    static const ComputerManner manner = {.level = OPPONENT_EASY, .pace_ms = 1000};
    bot = bot ? bot : world_user_without_parlour("bot@test/bot");
    talking_start_core(bot);
    core_set_takes_guests(bot->core, TRUE);
    core_set_computer(bot->core, &manner);
    user_connect(bot);
    core_resume(bot->core, bot->bare, NULL);
    return bot;
}

static Match *play_bot(User *bot, const char *guest, const char *word)
{
    guest_says_as(bot, guest, word, NULL);
    Match *match = core_find_match(bot->core, bot->bare, MATCH_INVITED, NULL);
    match_accept(match, FALSE);
    world_settle();
    return match;
}

static void test_one_message_a_move(void)
{
    User *bot = start_bot(NULL);
    talk.privacy = PARLOUR_HOST_UPLOADS;
    talk.sends_files = TRUE;
    g_autoptr(Match) match = g_object_ref(play_bot(bot, GUEST, "play"));
    const MatchView *view = match_view(match);
    guint moves = 0;
    for (; view->phase == MATCH_PLAYING; world_wait(3 * DUEL_SECOND)) {
        const Field *field = position_field(&view->position);
        g_autofree char *cell = field_cell_name(field, first_closed_cell(field));
        if (view->position.standing.turn == view->me)
            continue;
        guest_says(bot, cell);
        moves++;
    }
    g_assert_cmpuint(talk.files->len, ==, moves + 1);
    g_assert_cmpuint(talk.said->len, ==, 2);
}

static void test_folded_board_tells_both_moves(void)
{
    User *bot = start_bot(NULL);
    play_bot(bot, GUEST, "play four");
    talking_take();
    guest_says(bot, "4");
    assert_silence();
    start_bot(bot);
    world_wait(3 * DUEL_SECOND);
    assert_contains(talking_take(), "bob played column 4. bot played");
}

static void test_newcomer_is_always_answered(void)
{
    static const char *const lines[] = {"hi", "help", "help", "play easy", "c7"};
    User *bot = start_bot(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        guest_says(bot, lines[i]);
        g_assert_cmpuint(talk.said->len, ==, i + 1);
    }
    SEND(bot, .text = "", .is_unreadable = TRUE);
    assert_contains(talking_take(), "I cannot read encrypted messages.");
}

static void test_unreadable_line_is_answered_once(void)
{
    User *bot = start_bot(NULL);
    gint64 sent_at = clock_now();
    SEND(bot, .text = "", .id = "first", .is_unreadable = TRUE);
    world_wait(5 * DUEL_SECOND);
    play_bot(bot, GUEST, "play four");
    start_bot(bot);
    talking_take();
    SEND(bot, .text = "", .id = "first", .is_unreadable = TRUE, .sent_at = sent_at);
    assert_silence();
    guest_says(bot, "resign");
    SEND(bot, .text = "", .id = "second", .is_unreadable = TRUE);
    assert_contains(talking_take(), "I cannot read encrypted messages.");
    start_bot(bot);
    SEND(bot, .text = "", .id = "second", .is_unreadable = TRUE, .sent_at = clock_now());
    assert_silence();
}

static void test_bot_lapses_old_games_in_silence(void)
{
    User *bot = start_bot(NULL);
    play_bot(bot, GUEST, "play");
    world_wait(3 * DUEL_MINUTE);
    user_stop_core(bot);
    /* 0.2.0 kept no index. */
    g_autofree char *index = duel_index_path(bot->bare);
    g_assert_no_errno(g_unlink(index));
    world_sleep(45 * DAY);
    talking_take();
    start_bot(bot);
    world_wait(5 * DUEL_MINUTE);
    g_assert_cmpuint(count_open_games(bot), ==, 0);
    assert_silence();
}

static void test_guests_share_the_rate(void)
{
    enum {
        GUESTS = 60
    };
    User *bot = start_bot(NULL);
    for (int round = 0; round < 2; round++) {
        world_wait(DUEL_MINUTE);
        talking_take();
        g_string_truncate(talk.addressees, 0);
        for (int i = 0; i < GUESTS; i++) {
            g_autofree char *guest = g_strdup_printf("g%d@test", i);
            if (round == 0)
                play_bot(bot, guest, "play");
            else
                core_hear(bot->core, bot->bare,
                          &(ChatLine){.kind = PEER_CONTACT, .peer = guest, .text = "board"});
        }
    }
    gint64 began = clock_now();
    Pacer *pacer = account_pacer(
        match_get_seat(core_find_match(bot->core, bot->bare, MATCH_PLAYING, NULL), SEAT_OWN)
            ->account);
    while (talk.said->len < GUESTS) {
        g_assert_true(pacer_has_spare(pacer));
        world_wait(250);
    }
    gint64 earned = (clock_now() - began) * PACER_BYTES_PER_SECOND / DUEL_SECOND;
    gint64 bytes = (gint64)strlen(talking_take());
    g_assert_cmpint(bytes, <, PACER_BURST_BYTES + earned);
    g_assert_cmpint(bytes, >, earned / 2);
    g_autoptr(GString) in_order = g_string_new(NULL);
    for (int i = 0; i < GUESTS; i++)
        g_string_append_printf(in_order, "g%d@test ", i);
    g_assert_cmpstr(talk.addressees->str, ==, in_order->str);
}

static void add_tests(void)
{
    talking_add_test("/phones/once/archived-twice", test_stanza_archived_twice);
    talking_add_test("/phones/once/repeated-id", test_id_that_repeats);
    talking_add_test("/phones/once/unreadable", test_unreadable_line_is_answered_once);
    talking_add_test("/phones/once/stale", test_move_older_than_its_board);
    talking_add_test("/phones/once/corrections", test_corrections);
    talking_add_test("/phones/words/attempt", test_attempt_gets_a_line);
    talking_add_test("/phones/words/later-question", test_yes_to_a_later_question);
    talking_add_test("/phones/words/newcomer", test_newcomer_is_always_answered);
    talking_add_test("/phones/words/stop", test_stop);
    talking_add_test("/phones/words/late-play", test_play_however_late);
    talking_add_test("/phones/fate/board", test_board_that_bounces_in_its_sleep);
    talking_add_test("/phones/fate/invitation", test_invitation_that_bounces);
    talking_add_test("/phones/fate/result", test_result_that_bounces_late);
    talking_add_test("/phones/fate/reminder", test_reminder_that_bounces);
    talking_add_test("/phones/fate/held", test_board_that_the_host_holds_back);
    talking_add_test("/phones/fate/crash", test_crash_just_after_a_board);
    talking_add_test("/phones/fate/crash-after-result", test_crash_just_after_the_result);
    talking_add_test("/phones/fate/disk", test_disk_that_fails);
    talking_add_test("/phones/stall/guest", test_reminder_and_lapse);
    talking_add_test("/phones/stall/player", test_player_is_reminded_too);
    talking_add_test("/phones/stall/waiting-move", test_waiting_move_beats_the_lapse);
    talking_add_test("/phones/stall/old-games", test_bot_lapses_old_games_in_silence);
    talking_add_test("/phones/messages/one-a-move", test_one_message_a_move);
    talking_add_test("/phones/messages/folded", test_folded_board_tells_both_moves);
    talking_add_test("/phones/messages/quiet", test_quiet_chat);
    talking_add_test("/phones/messages/rate", test_guests_share_the_rate);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
