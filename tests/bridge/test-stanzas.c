/* What the bridge swallows, what it starts the game process for, and what it remembers. */
#include "base/jid.h"
#include "plugin/core/disk/duel-folders.h"
#include "tests/bridge/fake-host.h"
#include "tests/scratch.h"

#define CAROL "carol@example.org"
#define PAYLOAD(kind, more) "<" kind " xmlns='" NS_DUEL "' id='" FAKE_DUEL_ID "' " more "/>"
#define MESSAGE(from, type, inside) "<message from='" from "' type='" type "'>" inside "</message>"
#define DIRECT(from, kind) MESSAGE(from, "headline", PAYLOAD(kind, ""))
#define IN_ROOM(nick, inside) MESSAGE(DEN "/" nick, "groupchat", inside)
#define WRAPPED(name, space, inside)                                                               \
    MESSAGE(ALICE, "chat",                                                                         \
            "<" name " xmlns='" space "'><forwarded xmlns='urn:xmpp:forward:0'>" inside            \
            "</forwarded></" name ">")
#define OCCUPANT(nick, type, inside)                                                               \
    "<presence from='" DEN "/" nick "'" type "><x xmlns='" NS_MUC_USER "'>" inside "</x></presence>"
#define GONE " type='unavailable'"
#define PARTICIPANT "<item role='participant'/>"
#define STAYING(role) "<item role='" role "' stay='*'/>"
#define SELF "<status code='110'/>"
#define RENAMED(nick) "<item nick='" nick "'/><status code='303'/>"

typedef enum {
    SHOWN,
    DROPPED,
    FORWARDED, /* only if the process runs */
    WAKES,
} Fate;

typedef struct {
    const char *name;
    Fate fate;
    const char *stanza;
} Case;

/* There are settled duels with BOB and in DEN, where we are "Ali". */
static const Case cases[] = {
    {"chat", SHOWN, MESSAGE(BOB "/pc", "chat", "<body>Hello</body>")},
    {"chat-about-us", SHOWN, MESSAGE(BOB "/pc", "chat", "<body>" NS_DUEL " parlour-1</body>")},
    {"nested", SHOWN, MESSAGE(BOB "/pc", "chat", "<x>" PAYLOAD("challenge", "") "</x>")},
    {"iq", SHOWN, "<iq from='" BOB "/pc'>" PAYLOAD("challenge", "") "</iq>"},
    {"anothers-answer", SHOWN, "<iq type='result' id='7'><x>parlour-</x></iq>"},
    {"question-with-our-id", SHOWN, "<iq type='get' id='parlour-q1'/>"},
    {"answer", FORWARDED, "<iq type='result' id='parlour-q1'/>"},
    {"refusal", FORWARDED, "<iq from='" DEN "/Ali' type='error' id='parlour-q1'/>"},
    {"bounce-of-chat", SHOWN, "<message type='error' id='7'><body>parlour-</body></message>"},
    {"chat-with-our-id", SHOWN, "<message id='parlour-1'><body>Play?</body></message>"},
    {"carbon-of-chat", SHOWN,
     WRAPPED("sent", "urn:xmpp:carbons:2", MESSAGE(BOB, "chat", "<body>" NS_DUEL "</body>"))},
    {"carbon-with-words", SHOWN,
     WRAPPED("received", "urn:xmpp:carbons:2",
             MESSAGE(BOB "/pc", "chat", "<body>Play?</body>" PAYLOAD("challenge", "")))},
    {"carbon", DROPPED, WRAPPED("received", "urn:xmpp:carbons:2", DIRECT(BOB "/pc", "challenge"))},
    {"archived", DROPPED, WRAPPED("result", "urn:xmpp:mam:2", DIRECT(BOB "/pc", "challenge"))},
    {"history", DROPPED, IN_ROOM("Bob", PAYLOAD("challenge", "") "<delay xmlns='" NS_DELAY "'/>")},
    {"malformed", DROPPED, "<message>" PAYLOAD("challenge", "")},
    {"from-nobody", DROPPED, "<message>" PAYLOAD("challenge", "") "</message>"},
    {"bare-bounce", FORWARDED, "<message from='" BOB "/pc' type='error' id='parlour-1'/>"},
    {"bounce", FORWARDED, MESSAGE(BOB "/pc", "error", PAYLOAD("challenge", ""))},
    {"unknown-duel", FORWARDED, DIRECT(CAROL "/pc", "play")},
    {"ack", FORWARDED, DIRECT(BOB "/pc", "ack")},
    {"list", FORWARDED, IN_ROOM("Bob", PAYLOAD("list", ""))},
    {"listing", FORWARDED, IN_ROOM("Bob", PAYLOAD("listing", ""))},
    {"watch", FORWARDED, IN_ROOM("Bob", PAYLOAD("watch", ""))},
    {"snapshot", FORWARDED, IN_ROOM("Bob", PAYLOAD("snapshot", ""))},
    {"own-challenge", FORWARDED, IN_ROOM("Ali", PAYLOAD("challenge", ""))},
    {"own-move", FORWARDED, IN_ROOM("Ali", PAYLOAD("play", ""))},
    {"anothers-challenge", FORWARDED, IN_ROOM("Bob", PAYLOAD("challenge", "to='ali'"))},
    {"challenge", WAKES, DIRECT(CAROL "/pc", "challenge")},
    {"private-challenge", WAKES, DIRECT(DEN "/Bob", "challenge")},
    {"open-challenge", WAKES, IN_ROOM("Bob", PAYLOAD("challenge", ""))},
    {"public-challenge", WAKES, IN_ROOM("Bob", PAYLOAD("challenge", "to='Ali'"))},
    {"late-move", WAKES, DIRECT(BOB "/pc", "play")},
    {"late-move-in-room", WAKES, IN_ROOM("Bob", PAYLOAD("play", ""))},
};

static void test_fate(FakeHost *host, const void *data)
{
    const Case *tried = data;
    g_free(fake_host_keep_duel(BOB, DUELS_SETTLED));
    g_free(fake_host_keep_duel(DEN, DUELS_SETTLED));
    g_assert_false(fake_host_receive(host, OCCUPANT("Ali", "", PARTICIPANT SELF)));
    g_assert_cmpint(fake_host_receive(host, tried->stanza), ==, tried->fate != SHOWN);
    g_assert_cmpint(fake_host_is_idle(host), ==, tried->fate != WAKES);

    g_autofree char *arrived = g_strdup_printf("receive " ALICE "||%s||?", tried->stanza);
    if (tried->fate == WAKES)
        fake_host_skip_to(host, arrived);
    fake_host_run(host, "mastermind");
    fake_host_skip_to(host, "run *");
    fake_host_receive(host, tried->stanza);
    fake_host_run(host, "mastermind");
    if (tried->fate >= FORWARDED)
        fake_host_expect(host, arrived);
    fake_host_expect(host, "run *");
}

static void test_roster(FakeHost *host, const void *data)
{
    fake_host_receive(host, DIRECT("Bob@Example.org/pc", "challenge"));
    fake_host_receive(host, DIRECT(CAROL "/pc", "challenge"));
    fake_host_expect_start(host);
    fake_host_expect(host, "receive *Bob@*|1");
    fake_host_expect(host, "receive *carol@*|0");
}

static void receive_all(FakeHost *host, const char *const *stanzas)
{
    for (; *stanzas; stanzas++)
        g_assert_false(fake_host_receive(host, *stanzas));
}

static void expect_presence(FakeHost *host, const char *stanza)
{
    g_autofree char *line = g_strdup_printf("receive " ALICE "||%s||0", stanza);
    fake_host_expect(host, line);
}

static void test_contacts_replayed(FakeHost *host, const void *data)
{
    receive_all(host, (const char *[]){
                          "<presence from='" BOB "/pc'><status>Private</status></presence>",
                          "<presence from='" BOB "/phone'/>",
                          "<presence from='" BOB "/R&amp;D'/>",
                          "<presence from='" BOB "/phone'" GONE "/>",
                          "<presence from='" CAROL "/pc'/>",
                          "<presence from='" CAROL "' type='error'/>",
                          "<presence from='dave@example.org/pc' type='subscribe'/>",
                          "<presence/>",
                          NULL,
                      });
    g_assert_true(fake_host_is_idle(host));
    fake_host_run(host, "mastermind");
    fake_host_expect_start(host);
    expect_presence(host, "<presence from='" BOB "/pc'/>");
    expect_presence(host, "<presence from='" BOB "/R&#38;D'/>");
    fake_host_expect(host, "run *");
    fake_host_receive(host, "<presence from='" BOB "/pc'" GONE "><status>Bye</status></presence>");
    expect_presence(host, "<presence from='" BOB "/pc'" GONE "/>");
}

static void test_rooms_replayed(FakeHost *host, const void *data)
{
    receive_all(host, (const char *[]){
                          OCCUPANT("Bob", "", "<item role='moderator' jid='" BOB "/pc'/>"),
                          OCCUPANT("Ali", "", "<item role='visitor'/>" SELF),
                          OCCUPANT("Carol", "", PARTICIPANT),
                          OCCUPANT("Dave", "", PARTICIPANT),
                          OCCUPANT("Carol", GONE, "<item role='none'/>"),
                          OCCUPANT("Dave", GONE, RENAMED("David")),
                          OCCUPANT("Ali", GONE, RENAMED("Alice") SELF),
                          "<presence from='" DEN "/Bob' type='error'/>",
                          "<presence from='" DEN "'/>",
                          NULL,
                      });
    fake_host_run(host, "mastermind");
    fake_host_expect_start(host);
    expect_presence(host, OCCUPANT("Bob", "", "<item role='moderator' stay='*' jid='" BOB "'/>"));
    expect_presence(host, OCCUPANT("David", "", STAYING("participant")));
    expect_presence(host, OCCUPANT("Alice", "", STAYING("visitor") SELF));
    fake_host_expect(host, "run *");

    fake_host_receive(host, OCCUPANT("Bob", GONE, RENAMED("Rob")));
    expect_presence(host, OCCUPANT("Bob", GONE, "<item stay='*' nick='Rob'/><status code='303'/>"));
    fake_host_receive(host, OCCUPANT("Alice", GONE, "<item role='none'/>" SELF));
    fake_host_run(host, "settings");
    fake_host_skip_to(host, "run *");
    fake_host_wait_until_idle(host);
    fake_host_run(host, "mastermind");
    fake_host_expect_start(host);
    fake_host_expect(host, "run *");
}

static void let_retire(FakeHost *host)
{
    fake_host_run(host, "settings");
    fake_host_expect(host, "run *");
    fake_host_wait_until_idle(host);
}

static void test_contact_returns(FakeHost *host, const void *data)
{
    g_free(fake_host_keep_duel(BOB, DUELS_OPEN));
    g_free(fake_host_keep_duel(CAROL, DUELS_SETTLED));
    fake_host_receive(host, "<presence from='" CAROL "/pc'/>");
    g_assert_true(fake_host_is_idle(host));
    fake_host_receive(host, "<presence from='" BOB "/pc'/>");
    fake_host_skip_to(host, "resume " ALICE "|" BOB "|*");
    fake_host_receive(host, "<presence from='" BOB "/pc'" GONE "/>");
    fake_host_receive(host, "<presence from='" BOB "/laptop'/>");
    fake_host_skip_to(host, "resume " ALICE "|" BOB "|*");
    let_retire(host);
    fake_host_receive(host, "<presence from='" BOB "/laptop'><show>away</show></presence>");
    g_assert_true(fake_host_is_idle(host));
    /* It may be the one with Parlour, for which a challenge was kept. */
    fake_host_receive(host, "<presence from='" BOB "/desk'/>");
    fake_host_skip_to(host, "resume " ALICE "|" BOB "|*");
}

static void test_disk_is_read_once(FakeHost *host, const void *data)
{
    fake_host_receive(host, "<presence from='" CAROL "/pc'/>");
    g_free(fake_host_keep_duel(BOB, DUELS_OPEN));
    fake_host_receive(host, "<presence from='" BOB "/pc'/>");
    g_assert_true(fake_host_is_idle(host));
    /* And again once the game process has done something. */
    fake_host_run(host, "puzzle");
    fake_host_skip_to(host, "show *");
    fake_host_receive(host, "<presence from='" BOB "/pc'" GONE "/>");
    fake_host_receive(host, "<presence from='" BOB "/pc'/>");
    fake_host_skip_to(host, "resume *");
}

static void test_room_comes_to_life(FakeHost *host, const void *data)
{
    g_free(fake_host_keep_duel(DEN, DUELS_OPEN));
    fake_host_receive(host, OCCUPANT("Carol", "", PARTICIPANT));
    g_assert_true(fake_host_is_idle(host));
    fake_host_receive(host, OCCUPANT("Ali", "", PARTICIPANT SELF));
    fake_host_skip_to(host, "resume " ALICE "|" DEN "|*");
    let_retire(host);

    receive_all(host, (const char *[]){OCCUPANT("Ali", "", PARTICIPANT SELF),
                                       OCCUPANT("Carol", GONE, RENAMED("Caz")),
                                       OCCUPANT("Caz", "", PARTICIPANT), NULL});
    g_assert_true(fake_host_is_idle(host));
    fake_host_receive(host, OCCUPANT("Bob", "", PARTICIPANT));
    fake_host_skip_to(host, "receive *" SELF "*");
    let_retire(host);
}

static void test_loaded_while_online(FakeHost *host, const void *data)
{
    const ParlourApi *api = host->api;
    g_free(fake_host_keep_duel(BOB, DUELS_OPEN));
    api->occupant_present(host->bridge, ALICE, DEN, "Ali", true, false);
    api->occupant_present(host->bridge, ALICE, DEN, "Bob", false, true);
    api->occupant_present(host->bridge, ALICE, DEN, "Ali", false, true);
    api->contact_present(host->bridge, ALICE, CAROL);
    g_assert_true(fake_host_is_idle(host));
    api->contact_present(host->bridge, ALICE, BOB);
    fake_host_expect_start(host);
    expect_presence(host, OCCUPANT("Bob", "", STAYING("participant")));
    expect_presence(host, OCCUPANT("Ali", "", STAYING("visitor") SELF));
    fake_host_expect(host, "resume " ALICE "|" BOB "|*");
}

static void test_contacts_unknown(FakeHost *host, const void *data)
{
    host->api->contact_present(host->bridge, ALICE, NULL);
    g_assert_true(fake_host_is_idle(host));
    fake_host_unload(host);
    g_free(fake_host_keep_duel(BOB, DUELS_OPEN));
    fake_host_load(host);
    host->api->contact_present(host->bridge, ALICE, NULL);
    fake_host_expect_start(host);
}

int main(int argc, char **argv)
{
    fake_host_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/messages/", cases[i].name, NULL);
        fake_host_add_test(path, test_fate, &cases[i]);
    }
    fake_host_add_test("/messages/roster", test_roster, NULL);
    fake_host_add_test("/presence/contacts-replayed", test_contacts_replayed, NULL);
    fake_host_add_test("/presence/rooms-replayed", test_rooms_replayed, NULL);
    fake_host_add_test("/presence/contact-returns", test_contact_returns, NULL);
    fake_host_add_test("/presence/disk-is-read-once", test_disk_is_read_once, NULL);
    fake_host_add_test("/presence/room-comes-to-life", test_room_comes_to_life, NULL);
    fake_host_add_test("/presence/loaded-while-online", test_loaded_while_online, NULL);
    fake_host_add_test("/presence/contacts-unknown", test_contacts_unknown, NULL);
    return scratch_run_tests();
}
