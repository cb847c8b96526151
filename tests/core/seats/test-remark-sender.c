/* When a board goes as a picture, and that none goes in clear where it must not. */
#include "plugin/core/seats/chat/sending/upload-budget.h"
#include "tests/core/seats/talking.h"

#define MOST_BYTES 40000
#define SLOT "<slot xmlns='urn:xmpp:http:upload:0'><put url='%s'/><get url='%s'/></slot>"

static void answer_last(User *user, const char *question, const char *payload)
{
    g_autoptr(XmlNode) iq = xml_parse(user_last_sent(user, question), -1, NULL);
    g_autofree char *result = g_strdup_printf("<iq type='result' from='%s' id='%s'>%s</iq>",
                                              xml_get(iq, "to"), xml_get(iq, "id"), payload);
    core_receive(user->core, user->bare, result, FALSE);
    world_settle();
}

static User *upload_to(const char *url)
{
    User *alice = talking_start(FIELD_QUICK);
    talk.privacy = PARLOUR_IN_CLEAR;
    guest_says(alice, "board");
    answer_last(alice, "disco#items",
                "<query xmlns='http://jabber.org/protocol/disco#items'><item jid='silent.test'/>"
                "<item jid='up.test'/></query>");
    answer_last(alice, "up.test",
                "<query xmlns='http://jabber.org/protocol/disco#info'>"
                "<feature var='urn:xmpp:http:upload:0'/></query>");
    g_autofree char *slot = g_strdup_printf(SLOT, url, url);
    answer_last(alice, "<request", slot);
    return alice;
}

static void test_clear_conversation_gets_a_link(void)
{
    User *alice = upload_to("https://up.test/1.png");
    assert_contains(user_last_sent(alice, "jabber:x:oob"), "<body>https://up.test/1.png</body>");
    g_assert_cmpstr(talking_take(), ==, "");
    guest_says(alice, "text");
    assert_contains(talking_take(), "```");
    g_assert_cmpuint(talk.uploads, ==, 1);
}

static void test_next_game_knows_the_service(void)
{
    User *alice = upload_to("https://up.test/1.png");
    guest_says(alice, "resign");
    match_rematch(user_match(alice));
    guest_says(alice, "yes");
    g_assert_cmpuint(user_count_sent(alice, "<request"), ==, 2);
    g_assert_cmpuint(user_count_sent(alice, "disco#items"), ==, 1);
}

static void test_slot_without_tls_is_not_used(void)
{
    upload_to("http://up.test/1.png");
    g_assert_cmpuint(talk.uploads, ==, 0);
    assert_contains(talking_take(), "```");
}

static void start_encrypting(void)
{
    talk.privacy = PARLOUR_TEXT_ONLY;
}

static void test_encryption_that_begins_during_the_upload(void)
{
    talk.on_upload = start_encrypting;
    User *alice = upload_to("https://up.test/1.png");
    g_assert_cmpuint(talk.uploads, ==, 1);
    g_assert_cmpuint(user_count_sent(alice, "1.png"), ==, 0);
    assert_contains(talking_take(), "```");
}

static void test_encrypted_conversation_gets_text(void)
{
    User *alice = talking_start(FIELD_QUICK);
    guest_says(alice, "picture");
    assert_contains(talking_take(), "```\nNo picture can be sent here just now.");
    g_assert_cmpuint(user_count_sent(alice, "<iq"), ==, 0);
}

static void test_silent_server_delays_one_board_only(void)
{
    User *alice = talking_start(FIELD_QUICK);
    talk.privacy = PARLOUR_IN_CLEAR;
    guest_says(alice, "board");
    g_assert_cmpstr(talking_take(), ==, "");
    world_wait(10 * DUEL_SECOND);
    assert_contains(talking_take(), "```");
    guest_says(alice, "board");
    assert_contains(talking_take(), "```");
}

static void test_board_cut_short_is_sent_after_a_restart(void)
{
    User *alice = talking_start(FIELD_CLASSIC);
    g_assert_true(talking_pass_turn(alice, FALSE));
    talk.privacy = PARLOUR_IN_CLEAR;
    talking_take();
    g_assert_true(talking_pass_turn(alice, TRUE));
    g_assert_cmpstr(talking_take(), ==, "");
    talk.privacy = PARLOUR_TEXT_ONLY;
    talking_restart(alice);
    world_settle();
    assert_contains(talking_take(), "```\nYour turn, bob.");
}

static void test_host_sends_the_file(void)
{
    User *alice = talking_start(FIELD_CLASSIC);
    talk.privacy = PARLOUR_HOST_UPLOADS;
    guest_says(alice, "board");
    assert_contains(talking_take(), "```");
    talk.sends_files = TRUE;
    guest_says(alice, "picture");
    while (talking_pass_turn(alice, FALSE) && talking_pass_turn(alice, TRUE))
        g_assert_null(strstr(talking_take(), "```"));
    g_assert_cmpuint(talk.files->len, >, 2);
    for (guint i = 0; i < talk.files->len; i++) {
        gsize size = 0;
        const char *bytes = g_bytes_get_data(talk.files->pdata[i], &size);
        g_assert_cmpmem(bytes, 4, "\x89PNG", 4);
        g_assert_cmpuint(size, <, MOST_BYTES);
    }
    g_assert_cmpuint(user_count_sent(alice, "<iq"), ==, 0);
}

static void test_no_board_is_uploaded_twice(void)
{
    User *alice = upload_to("https://up.test/1.png");
    guest_says(alice, "board");
    talking_restart(alice);
    guest_says(alice, "picture");
    g_assert_cmpuint(user_count_sent(alice, "<body>https://up.test/1.png"), ==, 3);
    world_wait(25 * 60 * DUEL_MINUTE);
    talking_take();
    guest_says(alice, "board");
    assert_contains(talking_take(), "```");
    g_assert_cmpuint(user_count_sent(alice, "<request"), ==, 1);
}

static void test_host_uploads_no_board_twice(void)
{
    User *alice = talking_start(FIELD_QUICK);
    talk.privacy = PARLOUR_HOST_UPLOADS;
    talk.sends_files = TRUE;
    guest_says(alice, "board");
    guest_says(alice, "board");
    assert_contains(talking_take(), "```");
    g_assert_cmpuint(talk.files->len, ==, 1);
}

static void test_budget(void)
{
    User *alice = talking_start(FIELD_QUICK);
    talk.privacy = PARLOUR_HOST_UPLOADS;
    talk.sends_files = TRUE;
    for (int i = 0; i < UPLOADS_PER_DAY; i++)
        g_assert_true(upload_budget_spend(alice->bare));
    talking_restart(alice);
    guest_says(alice, "board");
    assert_contains(talking_take(), "```");
    g_assert_cmpuint(talk.files->len, ==, 0);
    world_wait(24 * 60 * DUEL_MINUTE);
    guest_says(alice, "board");
    g_assert_cmpuint(talk.files->len, ==, 1);
}

static void add_tests(void)
{
    talking_add_test("/remark-sender/link", test_clear_conversation_gets_a_link);
    talking_add_test("/remark-sender/service", test_next_game_knows_the_service);
    talking_add_test("/remark-sender/no-tls", test_slot_without_tls_is_not_used);
    talking_add_test("/remark-sender/late-encryption",
                     test_encryption_that_begins_during_the_upload);
    talking_add_test("/remark-sender/encrypted", test_encrypted_conversation_gets_text);
    talking_add_test("/remark-sender/silent-server", test_silent_server_delays_one_board_only);
    talking_add_test("/remark-sender/restart", test_board_cut_short_is_sent_after_a_restart);
    talking_add_test("/remark-sender/once", test_no_board_is_uploaded_twice);
    talking_add_test("/remark-sender/once-by-host", test_host_uploads_no_board_twice);
    talking_add_test("/remark-sender/budget", test_budget);
    talking_add_test("/remark-sender/host-uploads", test_host_sends_the_file);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
