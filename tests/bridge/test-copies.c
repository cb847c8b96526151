/* Lines that went to another device or into the archive, and what else starts the game process. */
#include <stdio.h>
#include <string.h>

#include "base/chat-message.h"
#include "base/jid.h"
#include "plugin/bridge/frame.h"
#include "plugin/core/disk/game-index.h"
#include "plugin/core/seats/chat/guest-list.h"
#include "tests/bridge/fake-host.h"
#include "tests/scratch.h"

#define LINE(from, to, id, inside)                                                                 \
    "<message from='" from "' to='" to "' type='chat' id='" id "'>" inside "</message>"
#define FROM_BOB(inside) LINE(BOB "/phone", ALICE "/phone", "7", inside)
#define TO_BOB(id, inside) LINE(ALICE "/phone", BOB, id, inside)
#define BODY(text) "<body>" text "</body>"
#define SERVER_ID(id) "<stanza-id xmlns='urn:xmpp:sid:0' by='" ALICE "' id='" id "'/>"
#define OMEMO "<encrypted xmlns='eu.siacs.conversations.axolotl'><payload/></encrypted>"
#define FORWARDED(inside) "<forwarded xmlns='urn:xmpp:forward:0'>" inside "</forwarded>"
#define CARBON(from, way, line)                                                                    \
    "<message from='" from "'><" way " xmlns='" NS_CARBONS "'>" FORWARDED(line) "</" way           \
                                                                                "></message>"

static void log_in_with_guest(FakeHost *host, const char *guest, unsigned abilities)
{
    g_free(fake_host_keep_duel(guest, DUELS_OPEN));
    DuelName listed = duel_name(guest, FAKE_DUEL_ID);
    g_assert_true(guest_list_note(&(GuestKey){ALICE, guest, FALSE}, &listed, TRUE, NULL));
    fake_host_unload(host);
    host->converses = TRUE;
    host->abilities = abilities;
    fake_host_load(host);
}

/* Gives its id. */
static char *expect_query(FakeHost *host, const char *part)
{
    g_autofree char *line = NULL;
    /* The game process may tell of the last answer first. */
    while (!line || !g_str_has_prefix(line, "send ")) {
        g_free(line);
        line = g_queue_pop_head(&host->lines);
        if (!line)
            g_main_context_iteration(NULL, TRUE);
    }
    g_assert_nonnull(strstr(line, part));
    g_autoptr(XmlNode) iq = xml_parse(strchr(line, '<'), -1, NULL);
    return g_strdup(xml_get(iq, "id"));
}

static char *log_in(FakeHost *host, unsigned abilities, const char *query_part)
{
    log_in_with_guest(host, BOB, PARLOUR_PASSES_COPIES | abilities);
    fake_host_expect(host, "send *<enable*carbons*");
    return expect_query(host, query_part);
}

static void give_result(FakeHost *host, const char *query, const char *id, const char *line)
{
    g_autofree char *stanza = g_strdup_printf(
        "<message><result xmlns='" NS_ARCHIVE "' queryid='%s' id='%s'>" FORWARDED(
            "<delay xmlns='" NS_DELAY "' stamp='1970-01-01T00:00:02.5Z'/>%s") "</result></message>",
        query, id, line);
    g_assert_true(fake_host_receive(host, stanza));
}

static void answer(FakeHost *host, const char *query, const char *type, const char *inside)
{
    g_autofree char *iq = g_strdup_printf("<iq id='%s' type='%s'>%s</iq>", query, type, inside);
    g_assert_true(fake_host_receive(host, iq));
}

static void expect_heard(FakeHost *host, const char *text, const char *label, guint32 flags)
{
    g_autofree char *line = g_strdup_printf("hear " ALICE "|" BOB "|%s|%s|%u", text, label,
                                            PARLOUR_PEER_CONTACT | FRAME_UNLISTENED | flags);
    fake_host_skip_to(host, line);
}

static void expect_no_more(FakeHost *host)
{
    fake_host_run(host, "mastermind");
    fake_host_expect(host, "run *");
}

static void test_carbons(FakeHost *host, const void *data)
{
    g_free(log_in(host, 0, "start"));
    fake_host_receive(host, CARBON("eve@example.org", "received", FROM_BOB(BODY("resign"))));
    g_assert_true(fake_host_is_idle(host));
    const char *move = CARBON(ALICE, "received", FROM_BOB(BODY("e5")));
    g_assert_false(fake_host_receive(host, move));
    host->api->hear(host->bridge, ALICE, PARLOUR_PEER_CONTACT, BOB, "e5", move);
    expect_heard(host, "e5", "\t7\t\t\t0", 0);
    fake_host_receive(host, CARBON(ALICE, "sent", TO_BOB("parlour-dt1", BODY("A board"))));
    expect_no_more(host);
    fake_host_receive(host, CARBON(ALICE, "sent", TO_BOB("8", BODY("Dinner?"))));
    expect_heard(host, "Dinner?", "\t8\t\t\t0", FRAME_OWN);
    fake_host_receive(host, CARBON(ALICE, "received", FROM_BOB(BODY("Use OMEMO") OMEMO)));
    expect_heard(host, "", "\t7\t\t\t0", FRAME_UNREADABLE);
    fake_host_receive(host, FROM_BOB("<reactions xmlns='" NS_REACTIONS
                                     "' id='i'><reaction>👍</reaction></reactions>"));
    expect_heard(host, "👍", "\t7\t\ti\t0", FRAME_REACTION);
}

static void test_archive(FakeHost *host, const void *data)
{
    g_autofree char *first = log_in(host, PARLOUR_FETCHES_MISSED_CHAT, "start");
    host->api->hear(host->bridge, ALICE, PARLOUR_PEER_CONTACT, BOB, "e5",
                    FROM_BOB(BODY("?OTR:AAMD") SERVER_ID("a")));
    expect_heard(host, "e5", "a\t7\t\t\t0", 0);
    give_result(host, first, "a", FROM_BOB(BODY("?OTR:AAMD")));
    expect_no_more(host);
    answer(host, first, "result",
           "<fin xmlns='" NS_ARCHIVE "'><set xmlns='http://jabber.org/protocol/rsm'><last>a</last>"
           "</set></fin>");
    g_autofree char *second = expect_query(host, "<after>a</after>");
    give_result(host, second, "b", FROM_BOB(BODY("f6")));
    expect_heard(host, "f6", "b\t7\t\t\t2500", FRAME_WAITED);
}

static void test_place_is_kept(FakeHost *host, const void *data)
{
    g_autofree char *first = log_in(host, PARLOUR_FETCHES_MISSED_CHAT, "start");
    give_result(host, first, "a", LINE("carol@example.org", ALICE, "1", BODY("Hi")));
    fake_host_wait_until_idle(host);
    g_autofree char *second = log_in(host, 0, "<after>a</after>");
    answer(host, second, "error", "<error><item-not-found/></error>");
    g_free(expect_query(host, "start"));
}

static void test_missed_chat_is_shown(FakeHost *host, const void *data)
{
    g_autofree char *query = log_in(host, 0, "start");
    give_result(host, query, "a", LINE("carol@example.org", ALICE, "1", BODY("Answered")));
    give_result(host, query, "b", LINE("dave@example.org", ALICE, "1", BODY("Missed")));
    give_result(host, query, "c", LINE(ALICE "/phone", "carol@example.org", "1", BODY("Yes")));
    answer(host, query, "result", "<fin xmlns='" NS_ARCHIVE "' complete='true'/>");
    fake_host_expect(host, "note * dave@example.org * wrote: Missed");
    g_assert_cmpuint(host->lines.length, ==, 0);
}

#define COMPLETE "<fin xmlns='" NS_ARCHIVE "' complete='true'/>"
#define NEWEST(id) "<metadata xmlns='" NS_ARCHIVE "'><end id='" id "'/></metadata>"
#define CAROL "carol@example.org"

static void end_game(void)
{
    g_autofree char *path = fake_host_keep_duel(BOB, DUELS_OPEN);
    g_assert_no_errno(remove(path));
}

static void log_in_again(FakeHost *host)
{
    host->api->account_online(host->bridge, ALICE "/Next", NULL);
}

static void name_newest(FakeHost *host, const char *type, const char *inside)
{
    fake_host_expect(host, "send *<enable*carbons*");
    g_autofree char *question = expect_query(host, "<metadata");
    answer(host, question, type, inside);
}

static void ask_once_and_end_game(FakeHost *host)
{
    g_autofree char *query = log_in(host, 0, "start");
    answer(host, query, "result", COMPLETE);
    end_game();
    log_in_again(host);
}

static void test_missed_chat_outlasts_the_game(FakeHost *host, const void *data)
{
    ask_once_and_end_game(host);
    name_newest(host, "result", NEWEST("b"));
    g_autofree char *query = expect_query(host, "start");
    give_result(host, query, "a", LINE(CAROL, ALICE, "1", BODY("Help!!")));
    give_result(host, query, "b", LINE(ALICE "/Desk", CAROL, "1", BODY("Are you there?")));
    answer(host, query, "result", COMPLETE);
    fake_host_expect(host, "note * wrote: Help!!");
    fake_host_receive(
        host, CARBON(ALICE, "received", LINE(CAROL, ALICE "/phone", "2", BODY("To the phone"))));
    fake_host_receive(host,
                      CARBON(ALICE, "received", LINE(CAROL, ALICE "/Desk", "3", BODY("Late"))));
    fake_host_expect(host, "note * wrote: Late");
    fake_host_wait_until_idle(host);

    log_in_again(host);
    name_newest(host, "result", NEWEST("b"));
    g_assert_true(fake_host_is_idle(host));
    log_in_again(host);
    g_assert_true(fake_host_is_idle(host));
}

static void test_other_server_is_asked_once_more(FakeHost *host, const void *data)
{
    ask_once_and_end_game(host);
    name_newest(host, "error", "<error><service-unavailable/></error>");
    g_autofree char *query = expect_query(host, "start");
    answer(host, query, "result", COMPLETE);
    log_in_again(host);
    g_assert_true(fake_host_is_idle(host));
}

static void test_no_missed_line_is_dropped_or_cut(FakeHost *host, const void *data)
{
    g_autofree char *query = log_in(host, 0, "start");
    g_autofree char *filler = g_strnfill(2000, 'x');
    for (int i = 0; i < 150; i++) {
        g_autofree char *id = g_strdup_printf("%d", i);
        g_autofree char *line = g_strdup_printf(LINE(CAROL, ALICE, "1", BODY("%s %s")), filler, id);
        give_result(host, query, id, line);
    }
    answer(host, query, "result", COMPLETE);
    for (int i = 0; i < 150; i++) {
        g_autofree char *note = g_strdup_printf("note *x %d", i);
        fake_host_expect(host, note);
    }
}

static void test_archived_whisper(FakeHost *host, const void *data)
{
    log_in_with_guest(host, DEN "/Bob", PARLOUR_PASSES_COPIES | PARLOUR_FETCHES_MISSED_CHAT);
    fake_host_expect(host, "send *<enable*carbons*");
    g_autofree char *query = expect_query(host, "start");
    give_result(host, query, "a",
                LINE(DEN "/Bob", ALICE "/phone", "7", BODY("e5") "<x xmlns='" NS_MUC_USER "'/>"));
    fake_host_skip_to(host, "hear " ALICE "|" DEN "/Bob|e5|a\t7\t\t\t2500|*");
}

static void test_no_game_no_question(FakeHost *host, const void *data)
{
    fake_host_unload(host);
    host->converses = TRUE;
    host->abilities = PARLOUR_PASSES_COPIES;
    fake_host_load(host);
    g_assert_true(fake_host_is_idle(host));
    host->api->run(host->bridge, "practice", ALICE, PARLOUR_PEER_ROOM, DEN);
    fake_host_skip_to(host, "said *|t0|0");
    host->api->run(host->bridge, "practice", ALICE, PARLOUR_PEER_CONTACT, BOB);
    fake_host_skip_to(host, "send *<enable*carbons*");
    fake_host_skip_to(host, "say " BOB " as t0");
}

static void test_late_bounce(FakeHost *host, const void *data)
{
    log_in_with_guest(host, BOB, 0);
    g_assert_true(fake_host_receive(host, "<message from='" BOB "' type='error' id='parlour-'/>"));
    g_assert_true(fake_host_is_idle(host));
    fake_host_receive(host, "<message from='" BOB "/pc' type='error' id='parlour-dt1'/>");
    fake_host_skip_to(host, "receive *parlour-dt1*");
}

static void test_late_bounce_of_a_result(FakeHost *host, const void *data)
{
    log_in_with_guest(host, BOB, 0);
    end_game();
    g_free(fake_host_keep_duel(BOB, DUELS_SETTLED));
    fake_host_receive(host, "<message from='" BOB "/pc' type='error' id='parlour-dt1'/>");
    fake_host_skip_to(host, "receive *parlour-dt1*");
}

#define RENAMES(nick)                                                                              \
    "<presence from='" DEN "/" nick "' type='unavailable'><x xmlns='" NS_MUC_USER                  \
    "'><item nick='New'/><status code='303'/></x></presence>"

static void test_new_nick(FakeHost *host, const void *data)
{
    host->api->occupant_present(host->bridge, ALICE, DEN, "Ali", true, true);
    host->api->occupant_present(host->bridge, ALICE, DEN, "Bob", false, true);
    host->api->occupant_present(host->bridge, ALICE, DEN, "Eve", false, true);
    g_free(fake_host_keep_duel(DEN, DUELS_OPEN));
    DuelName listed = duel_name(DEN "/Bob", FAKE_DUEL_ID);
    g_assert_true(guest_list_note(&(GuestKey){ALICE, DEN "/Bob", FALSE}, &listed, TRUE, NULL));
    fake_host_receive(host, RENAMES("Eve"));
    g_assert_true(fake_host_is_idle(host));
    fake_host_receive(host, RENAMES("Bob"));
    fake_host_skip_to(host, "receive *<presence from='" DEN "/Bob'>*");
    fake_host_skip_to(host, "receive *" DEN "/Bob*303*");
}

static void test_game_falls_due(FakeHost *host, const void *data)
{
    g_free(fake_host_keep_duel(BOB, DUELS_OPEN));
    GameIndex *index = game_index_new(ALICE);
    game_index_put(index, &(IndexEntry){.name = duel_name(BOB, FAKE_DUEL_ID),
                                        .due_at = g_get_real_time() / 1000});
    game_index_free(index);
    host->api->account_online(host->bridge, "Alice@example.org/Desk", "Ali");
    g_assert_false(host->live);
    fake_host_expect_start(host);
}

int main(int argc, char **argv)
{
    fake_host_init(&argc, &argv);
    fake_host_add_test("/copies/carbons", test_carbons, NULL);
    fake_host_add_test("/copies/archive", test_archive, NULL);
    fake_host_add_test("/copies/place-is-kept", test_place_is_kept, NULL);
    fake_host_add_test("/copies/missed-chat-is-shown", test_missed_chat_is_shown, NULL);
    fake_host_add_test("/copies/missed-chat-outlasts-the-game", test_missed_chat_outlasts_the_game,
                       NULL);
    fake_host_add_test("/copies/other-server", test_other_server_is_asked_once_more, NULL);
    fake_host_add_test("/copies/all-missed-lines", test_no_missed_line_is_dropped_or_cut, NULL);
    fake_host_add_test("/copies/archived-whisper", test_archived_whisper, NULL);
    fake_host_add_test("/copies/no-game-no-question", test_no_game_no_question, NULL);
    fake_host_add_test("/waking/late-bounce", test_late_bounce, NULL);
    fake_host_add_test("/waking/late-bounce-of-a-result", test_late_bounce_of_a_result, NULL);
    fake_host_add_test("/waking/new-nick", test_new_nick, NULL);
    fake_host_add_test("/waking/game-falls-due", test_game_falls_due, NULL);
    return scratch_run_tests();
}
