/* Ordinary conversation on its way through the bridge, and what the host says of people. */
#include <signal.h>
#include <utime.h>

#include "base/jid.h"
#include "base/presence.h"
#include "plugin/bridge/chat-relay.h"
#include "plugin/core/disk/duel-folders.h"
#include "plugin/core/seats/chat/guest-list.h"
#include "tests/bridge/fake-host.h"
#include "tests/scratch.h"

#define FROM(from, inside) "<message from='" from "' id='7'><body>?OTR</body>" inside "</message>"
#define DELAY_BY(who) "<delay xmlns='" NS_DELAY "' from='" who "' stamp='1970-01-01T00:00:02Z'/>"
#define DELAY DELAY_BY("example.org")
#define TO_ALL(inside)                                                                             \
    "<message from='" DEN "/Bob' type='groupchat' id='7'><body>Hi</body>" inside "</message>"
#define LIVE "\t7\t\t\t0"
#define WAITED "\t7\t\t\t2000"
#define OMEMO "<encrypted xmlns='eu.siacs.conversations.axolotl'/>"
#define CHALLENGE(from) "<message from='" from "'><challenge xmlns='" NS_DUEL "' id='1'/></message>"

typedef struct {
    const char *name;
    ParlourPeerKind kind;
    guint32 flags;
    const char *peer;
    const char *stanza;
    const char *id;
} Case;

static const Case cases[] = {
    {"live", PARLOUR_PEER_CONTACT, 0, BOB, FROM("Bob@example.org/pc", ""), LIVE},
    {"server-id", PARLOUR_PEER_CONTACT, 0, BOB,
     FROM(BOB, "<stanza-id xmlns='urn:xmpp:sid:0' by='" ALICE "' id='s'/>"), "s" LIVE},
    {"waited", PARLOUR_PEER_CONTACT, FRAME_WAITED, BOB, FROM(BOB "/pc", DELAY), WAITED},
    {"wrapped", PARLOUR_PEER_CONTACT, FRAME_COPY, BOB, FROM(ALICE, FROM(BOB, "")), ""},
    {"typing-notice", PARLOUR_PEER_CONTACT, FRAME_COPY, BOB, "<message from='" BOB "' id='7'/>",
     ""},
    {"unwrapped", PARLOUR_PEER_CONTACT, FRAME_COPY, BOB, NULL, ""},
    {"correction", PARLOUR_PEER_CONTACT, 0, BOB,
     FROM(BOB, "<replace xmlns='urn:xmpp:message-correct:0' id='6'/>"), "\t7\t6\t\t0"},
    {"private", PARLOUR_PEER_OCCUPANT, 0, DEN "/Bob", FROM(DEN "/Bob", ""), LIVE},
    {"room", PARLOUR_PEER_ROOM, 0, DEN "/Bob", FROM(DEN "/Bob", ""), LIVE},
    {"room-own", PARLOUR_PEER_ROOM, FRAME_OWN, DEN "/Ali", FROM(DEN "/Ali", ""), LIVE},
    {"room-history", PARLOUR_PEER_ROOM, FRAME_COPY, DEN "/Bob", TO_ALL(DELAY_BY(DEN)), WAITED},
    {"room-late", PARLOUR_PEER_ROOM, 0, DEN "/Bob", TO_ALL(DELAY_BY(BOB)), LIVE},
    {"room-archive", PARLOUR_PEER_ROOM, FRAME_COPY, DEN "/Bob", FROM(DEN, FROM(DEN "/Bob", "")),
     ""},
};

static void converse(FakeHost *host)
{
    fake_host_unload(host);
    host->converses = TRUE;
    fake_host_load(host);
    host->api->occupant_present(host->bridge, ALICE, DEN, "Ali", true, true);
}

static void run(FakeHost *host, const char *action, ParlourPeerKind kind, const char *peer)
{
    host->api->run(host->bridge, action, ALICE, kind, peer);
    fake_host_skip_to(host, "run *");
}

static void expect_line(FakeHost *host, const char *peer, const char *text, const char *id,
                        guint32 number)
{
    g_autofree char *line = g_strdup_printf("hear " ALICE "|%s|%s|%s|%u", peer, text, id, number);
    fake_host_expect(host, line);
}

static void expect_no_more(FakeHost *host)
{
    fake_host_run(host, "mastermind");
    fake_host_expect(host, "run *");
}

static void hear_bob(FakeHost *host, const char *text, const char *stanza)
{
    g_assert_false(host->api->hear(host->bridge, ALICE, PARLOUR_PEER_CONTACT, BOB, text, stanza));
}

static void test_line(FakeHost *host, const void *data)
{
    const Case *tried = data;
    converse(host);
    run(host, "accept", tried->kind, tried->peer);
    host->api->hear(host->bridge, ALICE, tried->kind, tried->peer, "Hi", tried->stanza);
    expect_line(host, tried->peer, "Hi", tried->id, tried->kind | tried->flags);
}

static void test_encrypted_for_many(FakeHost *host, const void *data)
{
    g_autofree char *stanza = g_strdup_printf(FROM(BOB, "<keys>%0*d</keys>"), XML_MAX_BYTES, 0);
    test_line(host, &(Case){.kind = PARLOUR_PEER_CONTACT, .peer = BOB, .stanza = stanza, LIVE});
}

static void test_last_lines(FakeHost *host, const void *data)
{
    converse(host);
    for (int i = 0; i < CHAT_RELAY_MAX_LINES; i++)
        hear_bob(host, i == 0 ? "Forgotten" : "Hi", FROM(BOB, ""));
    host->api->typed(host->bridge, ALICE, PARLOUR_PEER_CONTACT, BOB "/pc", "Hello");
    g_assert_true(fake_host_is_idle(host));
    run(host, "accept", PARLOUR_PEER_CONTACT, BOB);
    for (int i = 1; i < CHAT_RELAY_MAX_LINES; i++)
        expect_line(host, BOB, "Hi", LIVE, PARLOUR_PEER_CONTACT | FRAME_COPY);
    expect_line(host, BOB, "Hello", "", PARLOUR_PEER_CONTACT | FRAME_COPY | FRAME_OWN);
    run(host, "decline", PARLOUR_PEER_CONTACT, BOB);
    hear_bob(host, "Unwanted", FROM(BOB, ""));
    expect_no_more(host);
}

static void test_delivered_twice(FakeHost *host, const void *data)
{
    converse(host);
    run(host, "accept", PARLOUR_PEER_CONTACT, BOB);
    hear_bob(host, "Hi", FROM(BOB, ""));
    host->api->account_online(host->bridge, ALICE "/again", NULL);
    hear_bob(host, "Hi", FROM(BOB, DELAY));
    hear_bob(host, "Later", FROM(BOB, DELAY));
    expect_line(host, BOB, "Hi", LIVE, PARLOUR_PEER_CONTACT);
    fake_host_expect(host, "offline *");
    fake_host_expect(host, "online *");
    expect_line(host, BOB, "Later", WAITED, PARLOUR_PEER_CONTACT | FRAME_WAITED);
}

static void list_bob_as_playing(void)
{
    DuelName duel = duel_name(BOB, FAKE_DUEL_ID);
    g_assert_true(guest_list_note(&(GuestKey){ALICE, BOB, FALSE}, &duel, TRUE, NULL));
}

static void test_move_outlives_a_crash(FakeHost *host, const void *data)
{
    g_free(fake_host_keep_duel(BOB, DUELS_OPEN));
    g_assert_false(host->api->awaits_messages(host->bridge, ALICE));
    list_bob_as_playing();
    g_assert_true(host->api->awaits_messages(host->bridge, ALICE));
    hear_bob(host, "c7", FROM(ALICE, FROM(BOB, "")));
    g_assert_true(fake_host_is_idle(host));
    host->api->hear(host->bridge, ALICE, PARLOUR_PEER_CONTACT, BOB, "c7", FROM(BOB, ""));
    GPid child = fake_host_expect_start(host);
    expect_line(host, BOB, "c7", LIVE, PARLOUR_PEER_CONTACT | FRAME_UNLISTENED);
    run(host, "practice", PARLOUR_PEER_CONTACT, BOB);
    fake_host_skip_to(host, "answer *t2*");
    kill(child, SIGKILL);
    hear_bob(host, "d8", FROM(BOB, ""));
    for (int i = 0; i < CHAT_RELAY_MAX_LINES; i++)
        hear_bob(host, "Hello?", FROM(BOB, ""));
    fake_host_expect_start(host);
    expect_line(host, BOB, "d8", LIVE, PARLOUR_PEER_CONTACT | FRAME_UNLISTENED | FRAME_WAITED);
}

static void keep_guest(DuelFolder which, int days_old)
{
    g_autofree char *path = fake_host_keep_duel(BOB, which);
    time_t then = (g_get_real_time() - days_old * G_TIME_SPAN_DAY) / G_TIME_SPAN_SECOND;
    g_assert_no_errno(utime(path, &(struct utimbuf){then, then}));
    list_bob_as_playing();
}

static void test_guest_is_never_hidden(FakeHost *host, const void *data)
{
    converse(host);
    keep_guest(DUELS_OPEN, 100);
    hear_bob(host, "Help!!", FROM(BOB, ""));
    fake_host_skip_to(host, "hear *|Help!!|*");
    run(host, "accept", PARLOUR_PEER_CONTACT, BOB);
    expect_line(host, BOB, "Help!!", LIVE, PARLOUR_PEER_CONTACT | FRAME_COPY);
    hear_bob(host, "u2", FROM(BOB, ""));
    expect_line(host, BOB, "u2", LIVE, PARLOUR_PEER_CONTACT);
    expect_no_more(host);
}

static void test_former_guest(FakeHost *host, const void *data)
{
    keep_guest(DUELS_SETTLED, 400);
    hear_bob(host, "Hello", FROM(BOB, ""));
    g_assert_true(fake_host_is_idle(host));
    hear_bob(host, "play", FROM(BOB, ""));
    GPid child = fake_host_expect_start(host);
    expect_line(host, BOB, "play", LIVE, PARLOUR_PEER_CONTACT | FRAME_UNLISTENED);
    kill(child, SIGKILL);
    fake_host_expect_start(host);
    expect_line(host, BOB, "play", LIVE, PARLOUR_PEER_CONTACT | FRAME_UNLISTENED | FRAME_WAITED);
}

static void expect_text_only(FakeHost *host)
{
    converse(host);
    run(host, "practice", PARLOUR_PEER_CONTACT, BOB);
    fake_host_skip_to(host, "said *");
    fake_host_expect(host, "answer *|t1|0");
}

static void test_proxy(FakeHost *host, const void *data)
{
    host->has_proxy = TRUE;
    expect_text_only(host);
}

static void test_proxy_unknown(FakeHost *host, const void *data)
{
    host->is_version_2 = TRUE;
    expect_text_only(host);
}

/* The fake host tells of each line that it sends, as real ones do. */
static void test_speaking(FakeHost *host, const void *data)
{
    converse(host);
    run(host, "accept", PARLOUR_PEER_CONTACT, BOB);
    run(host, "practice", PARLOUR_PEER_CONTACT, BOB);
    fake_host_expect(host, "say " BOB " a\nboard");
    fake_host_expect(host, "chat " ALICE " 1 " BOB " a line");
    fake_host_expect(host, "file " BOB " /board.png t2");
    fake_host_expect(host, "said " ALICE "|||t0|32768");
    expect_line(host, BOB, "a line", "", PARLOUR_PEER_CONTACT | FRAME_OWN);
    fake_host_expect(host, "answer " ALICE "|||t1|1");
    host->api->file_sent(host->bridge, ALICE, "t2", true);
    fake_host_expect(host, "answer " ALICE "|||t2|32768");
}

static void test_others_encrypt(FakeHost *host, const void *data)
{
    converse(host);
    hear_bob(host, "Unreadable", FROM(BOB, OMEMO));
    run(host, "practice", PARLOUR_PEER_CONTACT, BOB);
    fake_host_skip_to(host, "said *");
    fake_host_expect(host, "answer *|t1|0");
    host->api->hear(host->bridge, ALICE, PARLOUR_PEER_ROOM, DEN "/Bob", "Unreadable",
                    FROM(DEN "/Bob", OMEMO));
    run(host, "practice", PARLOUR_PEER_ROOM, DEN);
    fake_host_expect(host, "chat *");
}

static void test_old_host_gets_no_picture(FakeHost *host, const void *data)
{
    run(host, "practice", PARLOUR_PEER_CONTACT, BOB);
    fake_host_expect(host, "chat *");
    fake_host_expect(host, "said " ALICE "|||t0|0");
    fake_host_expect(host, "answer " ALICE "|||t1|0");
    fake_host_expect(host, "answer " ALICE "|||t2|0");
}

static void test_probes(FakeHost *host, const void *data)
{
    converse(host);
    host->api->run(host->bridge, "resume", ALICE, PARLOUR_PEER_CONTACT, BOB);
    fake_host_skip_to(host, "run *|1025");
    expect_no_more(host);
    host->api->contact_present(host->bridge, ALICE, NULL);
    run(host, "resume", PARLOUR_PEER_CONTACT, "asked@example.org");
    host->api->run(host->bridge, "resume", ALICE, PARLOUR_PEER_CONTACT, BOB);
    fake_host_expect(host, "send * to='" BOB "'/>");
    fake_host_expect(host, "run *|1");
}

static void test_ignored(FakeHost *host, const void *data)
{
    converse(host);
    g_free(fake_host_keep_duel("troll@example.org", DUELS_OPEN));
    g_assert_true(fake_host_receive(host, CHALLENGE(DEN "/troll")));
    fake_host_receive(host, "<presence from='troll@example.org/pc'/>");
    g_assert_true(fake_host_is_idle(host));
    run(host, "mastermind", PARLOUR_PEER_NONE, NULL);
    g_assert_true(fake_host_receive(host, CHALLENGE("troll@example.org/pc")));
    expect_no_more(host);
}

static void fill_room(FakeHost *host, int count, int nick_length)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *nick = g_strdup_printf("%0*d", nick_length, i);
        host->api->occupant_present(host->bridge, ALICE, DEN, nick, false, true);
    }
    host->api->occupant_present(host->bridge, ALICE, DEN, "Ali", true, true);
}

static void test_long_nicks(FakeHost *host, const void *data)
{
    fill_room(host, 4000, 1000);
    run(host, "mastermind", PARLOUR_PEER_NONE, NULL);
}

static void test_overfull_room(FakeHost *host, const void *data)
{
    fill_room(host, PRESENCE_MAX_OCCUPANTS + 1, 1);
    for (int i = 0; i < 2; i++)
        g_assert_true(fake_host_receive(host, CHALLENGE(DEN "/10000")));
    host->api->run(host->bridge, "challenge", ALICE, PARLOUR_PEER_OCCUPANT, DEN "/10000");
    for (int i = 0; i < 2; i++)
        fake_host_expect(host, "*at most 10000 people in a room*");
    g_assert_true(fake_host_is_idle(host));
    host->api->run(host->bridge, "challenge", ALICE, PARLOUR_PEER_OCCUPANT, DEN "/9999");
    fake_host_skip_to(host, "receive *" DEN "/Ali*110*");
    fake_host_expect(host, "run *");
}

int main(int argc, char **argv)
{
    fake_host_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/lines/", cases[i].name, NULL);
        fake_host_add_test(path, test_line, &cases[i]);
    }
    fake_host_add_test("/lines/encrypted-for-many", test_encrypted_for_many, NULL);
    fake_host_add_test("/lines/last", test_last_lines, NULL);
    fake_host_add_test("/lines/delivered-twice", test_delivered_twice, NULL);
    fake_host_add_test("/lines/move-outlives-a-crash", test_move_outlives_a_crash, NULL);
    fake_host_add_test("/lines/guest-is-never-hidden", test_guest_is_never_hidden, NULL);
    fake_host_add_test("/lines/former-guest", test_former_guest, NULL);
    fake_host_add_test("/speaking/proxy", test_proxy, NULL);
    fake_host_add_test("/speaking/proxy-unknown", test_proxy_unknown, NULL);
    fake_host_add_test("/speaking/all-ways", test_speaking, NULL);
    fake_host_add_test("/speaking/others-encrypt", test_others_encrypt, NULL);
    fake_host_add_test("/speaking/old-host", test_old_host_gets_no_picture, NULL);
    fake_host_add_test("/people/probes", test_probes, NULL);
    fake_host_add_test("/people/ignored", test_ignored, NULL);
    fake_host_add_test("/people/long-nicks", test_long_nicks, NULL);
    fake_host_add_test("/people/overfull-room", test_overfull_room, NULL);
    return scratch_run_tests();
}
