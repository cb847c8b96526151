/* A game that has left memory is still there, and costs a log-in nothing. */
#include <glib/gstdio.h>

#include "tests/core/seats/talking.h"

static guint woken;

static void count_woken(void)
{
    woken++;
}

static void start_bot(User *bot)
{
    static const ComputerManner manner = {.level = OPPONENT_EASY, .pace_ms = 1000};
    talking_start_core(bot);
    core_set_takes_guests(bot->core, TRUE);
    core_set_computer(bot->core, &manner);
    woken = 0;
    g_signal_connect(bot->core, "match-added", count_woken, NULL);
    user_connect(bot);
    core_resume(bot->core, bot->bare, NULL);
    world_settle();
}

static User *new_bot(void)
{
    User *bot = world_user_without_parlour("bot@test/bot");
    start_bot(bot);
    return bot;
}

static User *occupant(const char *nick)
{
    g_autofree char *address = g_strconcat(nick, "@test/phone", NULL);
    User *user = world_user_without_parlour(address);
    user->shows_address = TRUE;
    user_join(user, nick);
    return user;
}

static void test_table_waits_for_a_partner(void)
{
    User *bot = new_bot();
    user_join(bot, "dealer");
    User *ann = occupant("ann");
    occupant("ben");
    occupant_says_to_room(bot, "ann", "play four");
    world_wait(135 * DUEL_SECOND);
    occupant_says_to_room(bot, "ben", "play");
    world_wait(135 * DUEL_SECOND);
    g_assert_nonnull(strstr(talking_take(), "send a column"));
    user_rename(ann, "anna");
    world_wait(135 * DUEL_SECOND);
    occupant_says_to_room(bot, "anna", "4");
    world_wait(10 * DUEL_SECOND);
    assert_contains(talking_take(), "ann played column 4.");
}

static void whisper_was_kept(User *to, const char *text, gint64 sent_at)
{
    guest_sends(to, &(ChatLine){.kind = PEER_OCCUPANT,
                                .peer = ROOM "/ann",
                                .text = text,
                                .id = text,
                                .sent_at = sent_at,
                                .waited = TRUE});
}

/* The archive comes at log-in, before the room has been joined again. */
static void test_kept_whisper_is_asked_about(void)
{
    User *bot = new_bot();
    user_join(bot, "dealer");
    occupant("ann");
    guest_says_as(bot, ROOM "/ann", "play four", NULL);
    match_accept(core_find_match(bot->core, bot->bare, MATCH_INVITED, NULL), FALSE);
    world_wait(5 * DUEL_MINUTE);
    const char *const lines[][2] = {{"resign", "Send it again."}, {"4", "Did you mean 4?"}};
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        user_leave(bot);
        world_wait(5 * DUEL_MINUTE);
        talking_take();
        whisper_was_kept(bot, lines[i][0], clock_now() - DUEL_MINUTE);
        world_wait(5 * DUEL_MINUTE);
        user_join(bot, "dealer");
        world_wait(DUEL_SECOND);
        assert_contains(talking_take(), lines[i][1]);
    }
    guest_says_as(bot, ROOM "/ann", "yes", NULL);
    world_wait(3 * DUEL_SECOND);
    assert_contains(talking_take(), "ann played column 4.");
    whisper_was_kept(bot, "4", clock_now() - DUEL_MINUTE);
    g_assert_cmpstr(talking_take(), ==, "");
}

static void test_computer_moves_after_a_restart(void)
{
    User *bot = new_bot();
    guest_says(bot, "play four");
    match_accept(core_find_match(bot->core, bot->bare, MATCH_INVITED, NULL), FALSE);
    guest_says(bot, "4");
    talking_take();
    start_bot(bot);
    world_wait(2 * DUEL_SECOND);
    assert_contains(talking_take(), "column 4. bot played");
}

static void test_invitation_expires_in_its_sleep(void)
{
    User *alice = talking_invite(FIELD_QUICK);
    match_release(user_match(alice));
    world_wait(GUEST_INVITATION_TIME);
    world_wait(DUEL_MINUTE);
    g_autoptr(GArray) open = duel_folder_list(alice->bare, DUELS_OPEN);
    g_assert_cmpuint(open->len, ==, 0);
}

static gint64 last_write(const char *account)
{
    g_autofree char *folder = duel_folder_path(account, DUELS_OPEN);
    GStatBuf status;
    g_assert_cmpint(g_stat(folder, &status), ==, 0);
    return status.st_mtim.tv_sec * G_GINT64_CONSTANT(1000000000) + status.st_mtim.tv_nsec;
}

static void test_log_in_wakes_and_writes_none(void)
{
    User *bot = new_bot();
    for (int i = 0; i < 5; i++) {
        g_autofree char *guest = g_strdup_printf("guest%d@test", i);
        guest_says_as(bot, guest, "play", NULL);
        match_accept(core_find_match(bot->core, bot->bare, MATCH_INVITED, NULL), FALSE);
    }
    world_wait(3 * DUEL_MINUTE);
    gint64 written = last_write(bot->bare);
    start_bot(bot);
    world_wait(DUEL_MINUTE);
    g_assert_cmpuint(woken, ==, 0);
    g_assert_cmpint(last_write(bot->bare), ==, written);

    g_autofree char *index = duel_index_path(bot->bare);
    g_assert_true(g_file_set_contents(index, "damaged", -1, NULL));
    start_bot(bot);
    world_wait(DUEL_MINUTE);
    g_assert_cmpuint(woken, ==, 0);
    g_assert_cmpint(last_write(bot->bare), ==, written);
    talking_take();
    guest_says_as(bot, "guest3@test", "board", NULL);
    g_assert_cmpuint(woken, ==, 1);
    assert_contains(talking_take(), "```");
}

static void add_tests(void)
{
    talking_add_test("/sleeping/kept-whisper", test_kept_whisper_is_asked_about);
    talking_add_test("/sleeping/table", test_table_waits_for_a_partner);
    talking_add_test("/sleeping/own-turn", test_computer_moves_after_a_restart);
    talking_add_test("/sleeping/expiry", test_invitation_expires_in_its_sleep);
    talking_add_test("/sleeping/log-in", test_log_in_wakes_and_writes_none);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
