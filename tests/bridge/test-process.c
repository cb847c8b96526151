/* The interface, and the life of the game process. */
#include <dlfcn.h>
#include <signal.h>
#include <sys/wait.h>

#include "base/installed.h"
#include "plugin/bridge/channel.h"
#include "plugin/core/disk/duel-folders.h"
#include "tests/bridge/fake-host.h"
#include "tests/scratch.h"

#define CHALLENGE                                                                                  \
    "<message from='" BOB "/pc'><challenge xmlns='" PARLOUR_FEATURE "' id='1'/></message>"

static void test_versions(FakeHost *host, const void *data)
{
    ParlourGetApi get_api = (ParlourGetApi)dlsym(host->library, PARLOUR_ENTRY_POINT);
    g_assert_null(get_api(PARLOUR_API_VERSION + 1));
    g_assert_null(host->api->bridge_new(&(ParlourHost){.size = sizeof(ParlourHost)}, NULL));
    g_assert_null(dlsym(host->library, "xml_parse"));
    /* Released adapters count on these places. */
    g_assert_cmpuint(offsetof(ParlourHost, live_changed), ==, 8 * sizeof(void *));
    g_assert_cmpuint(offsetof(ParlourApi, run), ==, 10 * sizeof(void *));
}

static void count_sent(const char *account, const char *stanza, void *count)
{
    ++*(int *)count;
}

static void beyond_the_size(const char *text, void *data)
{
    g_assert_not_reached();
}

static void test_host_that_only_sends(FakeHost *host, const void *data)
{
    const ParlourHost callbacks = {
        .size = offsetof(ParlourHost, note),
        .send = count_sent,
        .problem = beyond_the_size,
    };
    int sent = 0;
    ParlourBridge *bridge = host->api->bridge_new(&callbacks, &sent);
    host->api->account_online(bridge, ALICE "/desk", NULL);
    g_assert_true(host->api->receive(bridge, ALICE, CHALLENGE));
    host->api->run(bridge, "puzzle", ALICE, PARLOUR_PEER_CONTACT, BOB);
    while (sent == 0)
        g_main_context_iteration(NULL, TRUE);
    host->api->bridge_free(bridge);
}

static void test_menus(FakeHost *host, const void *data)
{
    static const char *const expected[] = {
        [PARLOUR_PEER_NONE] = " new mastermind puzzle practice four resume history settings",
        [PARLOUR_PEER_CONTACT] = " challenge challenge --game four challenge --game mastermind new",
        [PARLOUR_PEER_OCCUPANT] =
            " challenge challenge --game four challenge --game mastermind new",
        [PARLOUR_PEER_ROOM] =
            " challenge challenge --game four challenge --game mastermind new watch",
        "",
    };
    for (gsize kind = 0; kind < G_N_ELEMENTS(expected); kind++) {
        g_autoptr(GString) actions = g_string_new(NULL);
        const ParlourMenuEntry *entry;
        for (size_t i = 0; (entry = host->api->menu_entry(host->bridge, kind, i)); i++)
            g_string_append_printf(actions, " %s", entry->action);
        g_assert_cmpstr(actions->str, ==, expected[kind]);
    }
    g_assert_true(fake_host_is_idle(host));
}

static void test_requests_that_need_no_process(FakeHost *host, const void *data)
{
    g_assert_false(host->api->run(host->bridge, "chess", ALICE, PARLOUR_PEER_NONE, NULL));
    fake_host_run(host, "challenge");
    fake_host_expect(host, "Say whom to challenge*");
    host->api->run(host->bridge, "watch", ALICE, PARLOUR_PEER_CONTACT, BOB);
    fake_host_expect(host, "*in rooms only*");
    host->api->account_offline(host->bridge, ALICE);
    host->api->run(host->bridge, "challenge", ALICE, PARLOUR_PEER_CONTACT, BOB);
    fake_host_expect(host, "You are offline*");
    g_assert_true(fake_host_is_idle(host));
}

static void test_command(FakeHost *host, const void *data)
{
    static const char *const cases[][2] = {
        {"challenge", "run " ALICE "|" DEN "|challenge||3"},
        {"  challenge  \"Bob the Bold\" ", "run " ALICE "|" DEN "/Bob the Bold|challenge||2"},
        {"challenge --clock 30", "run " ALICE "|" DEN "|challenge --clock 30||3"},
        {"challenge Bob the Bold --field quick", "run *Bold|challenge --field quick||2"},
        {"cancel Bob@example.org/pc", "run " ALICE "|" BOB "|cancel|Bobby|1"},
        {"accept " DEN "/Carol", "run " ALICE "|" DEN "/Carol|accept||2"},
        {"challenge Carol", "“Carol” is neither an address*"},
        {"chess", "/parlour challenge [WHO]*"},
        {"", "/parlour challenge [WHO]*"},
    };
    host->api->occupant_present(host->bridge, ALICE, DEN, "Ali", true, true);
    host->api->occupant_present(host->bridge, ALICE, DEN, "Bob the Bold", false, true);
    fake_host_run(host, "mastermind");
    fake_host_skip_to(host, "run *");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *complaint =
            host->api->command(host->bridge, cases[i][0], ALICE, PARLOUR_PEER_ROOM, DEN);
        if (complaint)
            g_queue_push_tail(&host->lines, g_strdup(complaint));
        fake_host_expect(host, cases[i][1]);
    }
}

static void test_callbacks(FakeHost *host, const void *data)
{
    host->api->run(host->bridge, "challenge", ALICE, PARLOUR_PEER_CONTACT, BOB);
    g_assert_true(host->live);
    fake_host_expect_start(host);
    fake_host_expect(host, "run " ALICE "|" BOB "|challenge|Bobby|1");
    while (host->live)
        g_main_context_iteration(NULL, TRUE);

    fake_host_run(host, "puzzle");
    fake_host_expect(host, "run *");
    fake_host_expect(host, "send " ALICE " <message/>");
    fake_host_expect(host, "note " ALICE " 1 " BOB " a note");
    fake_host_expect(host, "chat " ALICE " 3 " DEN " a line");
    fake_host_expect(host, "show " ALICE " 2 " DEN "/Bob");
    host->api->account_online(host->bridge, ALICE "/again", NULL);
    fake_host_expect(host, "offline " ALICE "|*");
    fake_host_expect(host, "online " ALICE "/again|*");
    g_assert_true(host->live);
}

static void test_retires(FakeHost *host, const void *data)
{
    fake_host_run(host, "settings");
    fake_host_skip_to(host, "run *");
    fake_host_wait_until_idle(host);
}

/* The stanza goes in after each number of turns of the main loop, so also between the child's
 * offer to leave and its leaving. Whichever child gets it must get it once. */
static void test_stanza_crosses_exit(FakeHost *host, const void *data)
{
    gboolean was_idle = FALSE;
    for (int turns = 0; !was_idle; turns++) {
        fake_host_run(host, "settings");
        for (int i = 0; i < turns && !was_idle; i++) {
            g_main_context_iteration(NULL, TRUE);
            g_queue_clear_full(&host->lines, g_free);
            was_idle = fake_host_is_idle(host);
        }
        fake_host_receive(host, CHALLENGE);
        fake_host_skip_to(host, "receive *<challenge *");
        fake_host_run(host, "settings");
        fake_host_expect(host, "run *");
        fake_host_wait_until_idle(host);
    }
}

static void test_frozen(FakeHost *host, const void *data)
{
    fake_host_run(host, "mastermind");
    GPid child = fake_host_expect_start(host);
    fake_host_expect(host, "run *");
    kill(child, SIGSTOP);
    g_autofree char *filling = g_strnfill(10000, 'x');
    g_autofree char *stanza = g_strdup_printf(
        "<message from='" BOB "/pc'><ack xmlns='" PARLOUR_FEATURE "'>%s</ack></message>", filling);

    /* More than the socket holds, but less than the queue: nothing is lost. */
    for (int i = 0; i < 100; i++)
        fake_host_receive(host, stanza);
    kill(child, SIGCONT);
    for (int i = 0; i < 100; i++)
        fake_host_expect(host, "receive *<ack *");

    kill(child, SIGSTOP);
    siginfo_t stopped;
    waitid(P_PID, (id_t)child, &stopped, WSTOPPED);
    for (int i = 0; i < 2 * CHANNEL_MAX_QUEUED_BYTES / 10000; i++)
        g_assert_true(fake_host_receive(host, stanza));
    fake_host_wait_until_idle(host);
    fake_host_run(host, "mastermind");
    g_assert_cmpint(fake_host_expect_start(host), !=, child);
}

static void test_killed_without_duels(FakeHost *host, const void *data)
{
    fake_host_run(host, "puzzle");
    GPid child = fake_host_expect_start(host);
    fake_host_skip_to(host, "show *");
    kill(child, SIGKILL);
    siginfo_t ended;
    waitid(P_PID, (id_t)child, &ended, WEXITED | WNOWAIT);
    /* Writing to the dead must raise no SIGPIPE. */
    (void)signal(SIGPIPE, SIG_DFL);
    fake_host_receive(host, "<presence from='" BOB "/pc'/>");
    fake_host_wait_until_idle(host);
}

static void test_killed_in_a_duel(FakeHost *host, const void *data)
{
    fake_host_receive(host, "<presence from='" BOB "/pc'/>");
    fake_host_run(host, "mastermind");
    GPid child = fake_host_expect_start(host);
    fake_host_skip_to(host, "run *");
    g_free(fake_host_keep_duel(BOB, DUELS_OPEN));
    for (gint64 pause = 250; pause <= 1000; pause *= 2) {
        gint64 killed_at = g_get_monotonic_time();
        kill(child, SIGKILL);
        child = fake_host_expect_start(host);
        g_assert_cmpint(g_get_monotonic_time() - killed_at, >=, pause * G_TIME_SPAN_MILLISECOND);
        fake_host_expect(host, "receive *<presence from='" BOB "/pc'/>*");
        fake_host_expect(host, "resume " ALICE "|" BOB "|*");
    }
}

static void expect_unusable(FakeHost *host, const char *message)
{
    fake_host_receive(host, CHALLENGE);
    fake_host_expect(host, message);
    fake_host_wait_until_idle(host);
    /* A stranger cannot fill the screen with it, but the player is always answered. */
    fake_host_receive(host, CHALLENGE);
    fake_host_wait_until_idle(host);
    fake_host_run(host, "puzzle");
    fake_host_expect(host, message);
}

static void test_mismatched(FakeHost *host, const void *manner)
{
    g_setenv("FAKE_CHILD", manner, TRUE);
    expect_unusable(host, "The program /*/test-bridge-process does not match*");
}

static void reload_with_program(FakeHost *host, const char *path)
{
    fake_host_unload(host);
    g_setenv("PARLOUR_PROGRAM", path, TRUE);
    fake_host_load(host);
}

static void test_missing(FakeHost *host, const void *data)
{
    g_autofree char *path = g_build_filename(g_get_user_data_dir(), "parlour", NULL);
    reload_with_program(host, path);
    expect_unusable(host, "*the program /*/parlour is missing*");
}

static void test_not_executable(FakeHost *host, const void *data)
{
    g_autofree char *path = fake_host_keep_duel(BOB, DUELS_SETTLED);
    reload_with_program(host, path);
    expect_unusable(host, "Parlour cannot start /*Permission denied*");
}

static void test_unloading_leaves_nothing_in_glib(FakeHost *host, const void *data)
{
    fake_host_receive(host, "<presence from='unclosed'>");
    fake_host_unload(host);
    /* The parser has just registered this name, which must outlast the library. */
    g_assert_cmpstr(g_quark_to_string(g_quark_try_string("parlour-xml-error")), ==,
                    "parlour-xml-error");
    fake_host_load(host);
}

static void test_moved_prefix(void)
{
    static const char *const cases[][4] = {
        {"/usr/bin/parlour", "/usr/lib", "/usr/lib", "/usr/bin/parlour"},
        {"/usr/bin/parlour", "/usr/lib/arch", "/opt/my games/lib/arch",
         "/opt/my games/bin/parlour"},
        {"/a/library/parlour", "/a/lib", "/b/lib", "/b/library/parlour"},
        {"/games/parlour", "/usr/lib64", "/usr/lib64", "/games/parlour"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *found = installed_moved(cases[i][0], cases[i][1], cases[i][2]);
        g_assert_cmpstr(found, ==, cases[i][3]);
    }
}

int main(int argc, char **argv)
{
    fake_host_init(&argc, &argv);
    fake_host_add_test("/api/versions", test_versions, NULL);
    fake_host_add_test("/api/host-that-only-sends", test_host_that_only_sends, NULL);
    fake_host_add_test("/api/menus", test_menus, NULL);
    fake_host_add_test("/api/no-process-needed", test_requests_that_need_no_process, NULL);
    fake_host_add_test("/api/command", test_command, NULL);
    fake_host_add_test("/api/callbacks", test_callbacks, NULL);
    fake_host_add_test("/api/unloading", test_unloading_leaves_nothing_in_glib, NULL);
    fake_host_add_test("/child/retires", test_retires, NULL);
    fake_host_add_test("/child/stanza-crosses-exit", test_stanza_crosses_exit, NULL);
    fake_host_add_test("/child/frozen", test_frozen, NULL);
    fake_host_add_test("/child/killed-without-duels", test_killed_without_duels, NULL);
    fake_host_add_test("/child/killed-in-a-duel", test_killed_in_a_duel, NULL);
    fake_host_add_test("/child/newer", test_mismatched, "newer");
    fake_host_add_test("/child/garbled", test_mismatched, "garbled");
    fake_host_add_test("/child/mute", test_mismatched, "mute");
    fake_host_add_test("/child/missing", test_missing, NULL);
    fake_host_add_test("/child/not-executable", test_not_executable, NULL);
    g_test_add_func("/child/moved-prefix", test_moved_prefix);
    return scratch_run_tests();
}
