/* The real adapter, called in the order of Profanity 0.18, which announces stored history and the
 * player's own lines as it does new ones. This file stands in for Profanity and for the library. */
#include "plugin/bridge/parlour.h"
#include "plugin/hosts/profanity/internals.h"

#define ALICE "alice@example.org"
#define BOB "bob@example.org"
#define FROM_BOB(inside) "<message from='" BOB "/phone' id='1'>" inside "</message>"
#define OMEMO FROM_BOB("<encrypted xmlns='eu.siacs.conversations.axolotl'/>")

void prof_init(const char *version, const char *status, const char *name, const char *address);
void prof_on_connect(const char *name, const char *address);
void prof_on_unload(void);
int prof_on_message_stanza_receive(const char *stanza);
int prof_on_iq_stanza_receive(const char *stanza);
char *prof_pre_chat_message_display(const char *contact, const char *resource, const char *text);
void prof_post_chat_message_display(const char *contact, const char *resource, const char *text);
extern void (*_prof_register_command)(const char *, const char *, int, int, char **, const char *,
                                      char *[][2], char **, void (*)(char **));
extern void (*_prof_completer_add)(const char *, const char *, char **);
extern void (*_prof_disco_add_feature)(const char *, char *);

struct prof_win_t {
    gboolean is_open;
    int unread;
};

static ProfWin bobs, console;
static GString *heard, *entered;
static const ParlourHost *host;
static gboolean is_connected = TRUE, is_online;
unsigned long rl_readline_state;

ProfWin *wins_get_console(void)
{
    return &console;
}
ProfWin *wins_get_chat(const char *contact)
{
    return bobs.is_open ? &bobs : NULL;
}
ProfWin *wins_get_muc(const char *room)
{
    return NULL;
}
int wins_get_current_num(void)
{
    return 1;
}
int win_unread(ProfWin *window)
{
    return window->unread;
}
void chat_state_idle(void)
{
}

int connection_get_status(void)
{
    return is_connected ? PROFANITY_CONNECTED : 0;
}

gboolean cmd_process_input(ProfWin *window, char *line)
{
    g_string_append_printf(entered, "%s: %s\n", window == &bobs ? "bob" : "console", line);
    return TRUE;
}

static void register_command(const char *file, const char *name, int least, int most,
                             char **synopsis, const char *help, char *arguments[][2],
                             char **examples, void (*run)(char **))
{
}
static void add_completions(const char *file, const char *key, char **words)
{
}
static void add_feature(const char *file, char *feature)
{
}

static ParlourBridge *bridge_new(const ParlourHost *given, void *data)
{
    host = given;
    return (ParlourBridge *)&host;
}

static void bridge_free(ParlourBridge *bridge)
{
}
static void account_online(ParlourBridge *bridge, const char *address, const char *nickname)
{
    is_online = TRUE;
}

static void account_offline(ParlourBridge *bridge, const char *account)
{
    is_online = FALSE;
}
static bool receive(ParlourBridge *bridge, const char *account, const char *stanza)
{
    return false;
}
static const ParlourMenuEntry *command_entry(ParlourBridge *bridge, size_t index)
{
    return NULL;
}

static bool hear(ParlourBridge *bridge, const char *account, ParlourPeerKind kind, const char *peer,
                 const char *text, const char *stanza)
{
    g_string_append_printf(heard, "%s;", text);
    return false;
}

static bool claim_first_hint(ParlourBridge *bridge)
{
    return false;
}

static void said(ParlourBridge *bridge, const char *account, const char *id, bool has_left)
{
    g_string_append_printf(heard, "%s %s;", id, has_left ? "left" : "held");
}

const ParlourApi *parlour_get_api(unsigned version)
{
    static const ParlourApi api = {.bridge_new = bridge_new,
                                   .bridge_free = bridge_free,
                                   .account_online = account_online,
                                   .account_offline = account_offline,
                                   .receive = receive,
                                   .command_entry = command_entry,
                                   .hear = hear,
                                   .claim_first_hint = claim_first_hint,
                                   .said = said};
    return &api;
}

static void display(const char *from, const char *text)
{
    g_assert_null(prof_pre_chat_message_display(from, "phone", text));
    prof_post_chat_message_display(from, "phone", text);
}

static void display_history(void)
{
    display(ALICE, "Good game");
    display(BOB, "resign");
}

/* `text` is NULL if Profanity finds no line in the stanza. */
static void deliver(const char *stanza, const char *text)
{
    g_assert_true(prof_on_message_stanza_receive(stanza));
    if (!bobs.is_open) {
        bobs.is_open = TRUE;
        display_history();
    }
    if (!text)
        return;
    g_assert_null(prof_pre_chat_message_display(BOB, "phone", text));
    bobs.unread++;
    display_history();
    prof_post_chat_message_display(BOB, "phone", text);
}

static void expect_heard(const char *lines)
{
    g_assert_cmpstr(heard->str, ==, lines);
    g_string_truncate(heard, 0);
}

static void test_line_comes_once(const void *stanza)
{
    bobs = (ProfWin){0};
    for (int i = 0; i < 2; i++) {
        deliver(stanza, "c7");
        display_history();
        expect_heard("c7;");
    }
}

static void test_stanza_without_a_line(const void *stanza)
{
    bobs = (ProfWin){0};
    deliver(stanza, NULL);
    expect_heard("");

    deliver(stanza, NULL);
    rl_readline_state = READLINE_RUNS_A_KEY;
    display_history();
    rl_readline_state = 0;
    expect_heard("");

    deliver(stanza, NULL);
    g_main_context_iteration(NULL, FALSE);
    display_history();
    expect_heard("");

    deliver(stanza, NULL);
    prof_on_iq_stanza_receive("<iq type='result'><fin xmlns='urn:xmpp:mam:2'/></iq>");
    display_history();
    expect_heard("");
}

static void test_board_changes_no_window(void)
{
    bobs.is_open = TRUE;
    host->say(ALICE, PARLOUR_PEER_CONTACT, BOB, "a board", NULL);
    g_assert_cmpstr(entered->str, ==, "bob: a board\n");
}

/* As when OTR is required and has not begun. */
static void test_board_without_a_stanza_is_held(void)
{
    host->say_with_id(ALICE, PARLOUR_PEER_CONTACT, BOB, "a board", "t1", NULL);
    expect_heard("t1 held;");
}

static void test_no_board_into_a_lost_connection(void)
{
    is_connected = FALSE;
    g_assert_cmpint(host->privacy(ALICE, PARLOUR_PEER_CONTACT, BOB, NULL), ==, PARLOUR_TEXT_ONLY);
    g_assert_false(is_online);
    is_connected = TRUE;
    prof_on_connect("alice", ALICE "/desk");
    g_assert_true(is_online);
}

static void test_proxy(void)
{
    static const char *const names[] = {"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        g_unsetenv(names[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_assert_true(host->connects_directly(ALICE, NULL));
        g_setenv(names[i], "socks5h://proxy.invalid", TRUE);
        g_assert_false(host->connects_directly(ALICE, NULL));
        g_unsetenv(names[i]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/line/clear", FROM_BOB("<body>c7</body>"), test_line_comes_once);
    g_test_add_data_func("/line/omemo", OMEMO, test_line_comes_once);
    g_test_add_data_func("/line/otr", FROM_BOB("<body>?OTR:AAMD.</body>"), test_line_comes_once);
    g_test_add_data_func("/no-line/typing", FROM_BOB("<composing/>"), test_stanza_without_a_line);
    g_test_add_data_func("/no-line/keys", OMEMO, test_stanza_without_a_line);
    g_test_add_func("/board/changes-no-window", test_board_changes_no_window);
    g_test_add_func("/board/held", test_board_without_a_stanza_is_held);
    g_test_add_func("/board/lost-connection", test_no_board_into_a_lost_connection);
    g_test_add_func("/board/proxy", test_proxy);

    heard = g_string_new(NULL);
    entered = g_string_new(NULL);
    _prof_register_command = register_command;
    _prof_completer_add = add_completions;
    _prof_disco_add_feature = add_feature;
    prof_init("0.18.2", "release", NULL, NULL);
    prof_on_connect("alice", ALICE "/desk");
    int result = g_test_run();
    prof_on_unload();
    return result;
}
