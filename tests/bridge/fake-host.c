#include "tests/bridge/fake-host.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "plugin/core/disk/duel-folders.h"
#include "tests/bridge/fake-child.h"
#include "tests/scratch.h"

/* Only a failure waits this long. */
#define PATIENCE_SECONDS 120

static char *own_path;

static void write_down(void *data, char *line)
{
    FakeHost *host = data;
    g_queue_push_tail(&host->lines, line);
}

static void on_send(const char *account, const char *stanza, void *host)
{
    write_down(host, g_strdup_printf("send %s %s", account, stanza));
}

static void on_note(const char *account, ParlourPeerKind kind, const char *peer, const char *text,
                    void *host)
{
    write_down(host, g_strdup_printf("note %s %d %s %s", account, kind, peer, text));
}

static void on_chat(const char *account, ParlourPeerKind kind, const char *peer, const char *text,
                    void *host)
{
    write_down(host, g_strdup_printf("chat %s %d %s %s", account, kind, peer, text));
}

static void on_show(const char *account, ParlourPeerKind kind, const char *peer, void *host)
{
    write_down(host, g_strdup_printf("show %s %d %s", account, kind, peer));
}

static void on_problem(const char *text, void *host)
{
    write_down(host, g_strdup(text));
}

static bool is_contact(const char *account, const char *address, void *host)
{
    return g_str_equal(address, BOB);
}

static const char *contact_name(const char *account, const char *address, void *host)
{
    return g_str_equal(address, BOB) ? "Bobby" : NULL;
}

static void on_live_changed(bool live, void *data)
{
    FakeHost *host = data;
    g_assert_cmpint(live, !=, host->live);
    host->live = live;
}

static void on_say(const char *account, ParlourPeerKind kind, const char *peer, const char *text,
                   void *data)
{
    FakeHost *host = data;
    write_down(host, g_strdup_printf("say %s %s", peer, text));
    host->api->typed(host->bridge, account, kind, peer, text);
}

/* It holds back what goes to a room. */
static void say_with_id(const char *account, ParlourPeerKind kind, const char *peer,
                        const char *text, const char *id, void *data)
{
    FakeHost *host = data;
    write_down(host, g_strdup_printf("say %s as %s", peer, id));
    host->api->said(host->bridge, account, id, kind != PARLOUR_PEER_ROOM);
}

static ParlourPrivacy privacy(const char *account, ParlourPeerKind kind, const char *peer,
                              void *host)
{
    return PARLOUR_IN_CLEAR;
}

static bool connects_directly(const char *account, void *host)
{
    return !((FakeHost *)host)->has_proxy;
}

static void on_send_file(const char *account, ParlourPeerKind kind, const char *peer,
                         const char *path, const char *ticket, void *host)
{
    write_down(host, g_strdup_printf("file %s %s %s", peer, path, ticket));
}

static bool is_ignored(const char *account, ParlourPeerKind kind, const char *peer, void *host)
{
    return g_str_equal(peer, kind == PARLOUR_PEER_CONTACT ? "troll@example.org" : DEN "/troll");
}

static const char *library_path(void)
{
    return g_test_get_filename(G_TEST_BUILT, "..", "plugin", "bridge", PARLOUR_LIBRARY, NULL);
}

void fake_host_load(FakeHost *host)
{
    size_t size =
        host->is_version_2 ? offsetof(ParlourHost, connects_directly) : sizeof(ParlourHost);
    const ParlourHost callbacks = {
        .size = host->converses ? size : offsetof(ParlourHost, contact_address),
        .send = on_send,
        .note = on_note,
        .chat = on_chat,
        .show_conversation = on_show,
        .problem = on_problem,
        .is_contact = is_contact,
        .contact_name = contact_name,
        .live_changed = on_live_changed,
        .sees_presence = is_contact,
        .is_ignored = is_ignored,
        .say = on_say,
        .privacy = privacy,
        .send_file = on_send_file,
        .connects_directly = connects_directly,
        .passes_iq = host->abilities != 0,
        .abilities = host->abilities,
        .say_with_id = host->abilities ? say_with_id : NULL,
    };
    host->library = dlopen(library_path(), RTLD_NOW);
    g_assert_nonnull(host->library);
    ParlourGetApi get_api = (ParlourGetApi)dlsym(host->library, PARLOUR_ENTRY_POINT);
    host->api = get_api(PARLOUR_API_VERSION);
    host->bridge = host->api->bridge_new(&callbacks, host);
    host->api->account_online(host->bridge, "Alice@example.org/Desk", "Ali");
}

void fake_host_unload(FakeHost *host)
{
    host->api->bridge_free(host->bridge);
    dlclose(host->library);
    g_assert_null(dlopen(library_path(), RTLD_NOW | RTLD_NOLOAD));
    g_queue_clear_full(&host->lines, g_free);
    host->live = FALSE;
}

static void set_up(FakeHost *host, const void *data)
{
    alarm(PATIENCE_SECONDS);
    g_setenv("PARLOUR_PROGRAM", own_path, TRUE);
    g_unsetenv("FAKE_CHILD");
    fake_host_load(host);
}

static void tear_down(FakeHost *host, const void *data)
{
    fake_host_unload(host);
    fake_host_wait_until_idle(host);
    scratch_empty();
}

void fake_host_init(int *argc, char ***argv)
{
    if (*argc == 2 && g_str_equal((*argv)[1], "--hosted"))
        exit(fake_child_run());
    own_path = g_file_read_link("/proc/self/exe", NULL);
    g_test_init(argc, argv, NULL);
}

void fake_host_add_test(const char *path, FakeHostTest test, const void *data)
{
    g_test_add(path, FakeHost, data, set_up, test, tear_down);
}

bool fake_host_receive(FakeHost *host, const char *stanza)
{
    return host->api->receive(host->bridge, ALICE, stanza);
}

void fake_host_run(FakeHost *host, const char *action)
{
    g_assert_true(host->api->run(host->bridge, action, ALICE, PARLOUR_PEER_NONE, NULL));
}

static char *next_line(FakeHost *host)
{
    while (g_queue_is_empty(&host->lines))
        g_main_context_iteration(NULL, TRUE);
    return g_queue_pop_head(&host->lines);
}

void fake_host_expect(FakeHost *host, const char *pattern)
{
    g_autofree char *line = next_line(host);
    if (!g_pattern_match_simple(pattern, line))
        g_assert_cmpstr(line, ==, pattern);
}

void fake_host_skip_to(FakeHost *host, const char *pattern)
{
    for (gboolean found = FALSE; !found;) {
        g_autofree char *line = next_line(host);
        found = g_pattern_match_simple(pattern, line);
    }
}

GPid fake_host_expect_start(FakeHost *host)
{
    g_autofree char *line = next_line(host);
    if (!g_str_has_prefix(line, "started "))
        g_assert_cmpstr(line, ==, "started");
    fake_host_expect(host, "online Alice@example.org/Desk|||Ali|0");
    return (GPid)strtol(strchr(line, ' '), NULL, 10);
}

static gboolean has_sources(void)
{
    GMainContext *context = g_main_context_default();
    GPollFD files[8];
    int priority, timeout;
    g_main_context_acquire(context);
    g_main_context_prepare(context, &priority);
    int count = g_main_context_query(context, G_MAXINT, &timeout, files, G_N_ELEMENTS(files));
    g_main_context_check(context, G_MAXINT, files, count);
    g_main_context_release(context);
    /* The one file is the context's own, for waking it. */
    return timeout >= 0 || count > 1;
}

gboolean fake_host_is_idle(const FakeHost *host)
{
    siginfo_t ignored;
    gboolean has_child = waitid(P_ALL, 0, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0;
    return !has_child && !has_sources() && !host->live && host->lines.length == 0;
}

void fake_host_wait_until_idle(const FakeHost *host)
{
    while (!fake_host_is_idle(host)) {
        g_assert_cmpstr(host->lines.head ? host->lines.head->data : NULL, ==, NULL);
        if (!g_main_context_iteration(NULL, FALSE))
            g_usleep(1000);
    }
}

char *fake_host_keep_duel(const char *peer, int which)
{
    g_autofree char *folder = duel_folder_path(ALICE, which);
    char *path = duel_file_path(ALICE, which, peer, FAKE_DUEL_ID);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents_full(path, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}
