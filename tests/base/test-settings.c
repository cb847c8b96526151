/* A process reads its settings once, so each test runs in one of its own. */
#include <string.h>
#include <unistd.h>

#include "base/settings.h"
#include "tests/scratch.h"

#define HEADER "[parlour]\nversion=1\n[settings]\n"

static char *settings_path(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_config_dir(), "parlour", NULL);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    return g_build_filename(folder, "settings.ini", NULL);
}

static void write_file(const char *text)
{
    g_autofree char *path = settings_path();
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void assert_file_has(const char *part)
{
    g_autofree char *path = settings_path();
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_nonnull(strstr(text, part));
}

static void assert_name(const char *expected)
{
    g_autofree char *name = settings_get_player_name();
    g_assert_cmpstr(name, ==, expected);
}

static void note_change(Settings *settings, const char *key, GString *changes)
{
    g_string_append_printf(changes, "%s;", key);
}

static void test_defaults(void)
{
    assert_name("");
    g_assert_cmpint(settings_get_inviters(), ==, INVITERS_KNOWN);
    g_assert_true(settings_get_watchable());
    g_assert_cmpint(settings_get_int("minefield/level", 3), ==, 3);
    g_assert_null(settings_get_problem());
}

static void test_version_1(void)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "data", "settings-v1.ini", NULL), &text, NULL, NULL));
    write_file(text);
    assert_name("Алиса");
    g_assert_cmpint(settings_get_inviters(), ==, INVITERS_CONTACTS);
    g_assert_false(settings_get_watchable());
    g_assert_false(settings_get_boolean(SETTING_SOUNDS, TRUE));
}

static void test_as_typed(void)
{
    write_file("\xef\xbb\xbf# Mine\r\n[Parlour]\r\nVersion = 1 \r\n[Settings]\r\n"
               " Inviters = Nobody \r\nwatchable=No\r\nsounds=\r\nplayer-name=A\\B\r\n");
    g_assert_null(settings_get_problem());
    g_assert_cmpint(settings_get_inviters(), ==, INVITERS_NOBODY);
    g_assert_false(settings_get_watchable());
    g_assert_true(settings_get_boolean(SETTING_SOUNDS, TRUE));
    assert_name("A\\B");
    settings_set_boolean(SETTING_WATCHABLE, TRUE);
    g_assert_true(settings_get_watchable());
    assert_file_has("# Mine");
}

static void test_comments_and_quotes(void)
{
    static const char *const themes[] = {"desktop", "light", "dark", NULL};
    write_file("; laptop\n" HEADER "watchable=false  # private\nsounds=off;at work\n"
               "inviters='contacts'\nnotifications = \"no\" ; hush\ntheme: “Dark”\n"
               "player-name=Bob #1 # me\n[MineField] ; mine\nLevel = 7# hard\n");
    g_assert_false(settings_get_watchable());
    g_assert_false(settings_get_boolean(SETTING_SOUNDS, TRUE));
    g_assert_false(settings_get_boolean(SETTING_NOTIFICATIONS, TRUE));
    g_assert_cmpint(settings_get_inviters(), ==, INVITERS_CONTACTS);
    g_assert_cmpint(settings_get_choice(SETTING_THEME, themes), ==, 2);
    g_assert_cmpint(settings_get_int("minefield/level", 0), ==, 7);
    assert_name("Bob #1");
    g_assert_null(settings_get_problem());

    settings_set_boolean(SETTING_WATCHABLE, TRUE);
    settings_set_boolean(SETTING_NOTIFICATIONS, TRUE);
    settings_set_string(SETTING_SKIN, "retro");
    assert_file_has("; laptop\n" HEADER "watchable=true  # private\nsounds=off;at work\n");
    assert_file_has("notifications = true  ; hush\n");
    assert_file_has("# me\nskin=retro\n[MineField]");
}

static void test_headings_left_out(void)
{
    write_file("sounds=no\n[settings]\nplayer-name=Bob");
    assert_name("Bob");
    g_assert_false(settings_get_boolean(SETTING_SOUNDS, TRUE));
    g_assert_null(settings_get_problem());
    settings_set_boolean(SETTING_SOUNDS, TRUE);
    assert_file_has("sounds=true\n[settings]\nplayer-name=Bob\n\n[parlour]\nversion=1\n");
}

static void test_slips_are_reported(void)
{
    write_file(HEADER
               "inviters=frends\nwatchable\nsounds=perhaps\nplayer-name=Bob\n[minefield]\nlevel=x");
    assert_name("Bob");
    g_assert_nonnull(strstr(settings_get_problem(), "Line 5 is neither"));
    g_assert_nonnull(strstr(settings_get_problem(), "inviters cannot be “frends”"));
    g_assert_nonnull(strstr(settings_get_problem(), "sounds cannot be “perhaps”"));
    g_assert_true(settings_get_boolean(SETTING_SOUNDS, TRUE));
    g_assert_cmpint(settings_get_int("minefield/level", 3), ==, 3);
    g_assert_nonnull(strstr(settings_get_problem(), "minefield/level cannot be “x”"));
    write_file(HEADER "inviters=contacts\n");
    settings_set_int("minefield/level", 2);
    g_assert_null(settings_get_problem());
}

static void test_any_name_comes_back(void)
{
    static const char *const names[] = {"\"Ace\"", "a # b", "'x' ; y", " two\nlines ",
                                        "A\\nB",   "#",     "«Я»",     ""};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        settings_set_string("skin-file", names[i]);
        g_autofree char *name = settings_get_string("skin-file", NULL);
        g_assert_cmpstr(name, ==, names[i]);
    }
    assert_file_has("skin-file=\n");
}

static void test_changed_elsewhere(void)
{
    settings_set_string(SETTING_PLAYER_NAME, "Alice");
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    g_autoptr(GString) changes = g_string_new(NULL);
    g_signal_connect(settings_get(), "changed", G_CALLBACK(note_change), changes);
    write_file(HEADER "player-name=Alice\n[minefield]\nlevel=7\n");
    while (changes->len == 0)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpstr(changes->str, ==, "minefield/level;");
    g_assert_cmpint(settings_get_int("minefield/level", 0), ==, 7);
}

static void test_keeps_unseen_change(void)
{
    assert_name("");
    write_file(HEADER "player-name=Bob\n");
    settings_set_int("minefield/level", 2);
    assert_file_has("player-name=Bob");
    assert_file_has("[minefield]\nlevel=2");
}

static void test_newer(void)
{
    write_file("[parlour]\nversion=2\n[settings]\nplayer-name=Future\n");
    settings_set_string(SETTING_PLAYER_NAME, "Alice");
    assert_name("Alice");
    g_assert_nonnull(strstr(settings_get_problem(), "newer version"));
    assert_file_has("Future");
}

static void test_damaged(void)
{
    write_file("nonsense");
    g_assert_nonnull(strstr(settings_get_problem(), "settings.ini.damaged"));
    settings_set_string(SETTING_PLAYER_NAME, "Alice");
    assert_file_has("player-name=Alice");
    g_assert_nonnull(settings_get_problem());
}

static void test_not_utf8(void)
{
    write_file(HEADER "player-name=\xef\xcc\xc5\xc7\n");
    assert_name("");
    settings_set_boolean(SETTING_WATCHABLE, FALSE);
    g_assert_false(settings_get_watchable());
    g_assert_nonnull(strstr(settings_get_problem(), "save it as UTF-8"));
    assert_file_has("player-name=\xef\xcc\xc5\xc7\n");
}

/* As the next process finds them. */
static char *report_after_restart(void)
{
    char *argv[] = {"/proc/self/exe", "--report", NULL};
    char *report = NULL;
    g_assert_true(g_spawn_sync(NULL, argv, NULL, 0, NULL, NULL, &report, NULL, NULL, NULL));
    return report;
}

static int print_report(void)
{
    const char *warning = settings_claim_privacy_warning();
    printf("%s %s %s", settings_inviters_choices[settings_get_inviters()],
           settings_get_watchable() ? "true" : "false", warning ? warning : "quiet");
    return 0;
}

static void expect_after_restart(const char *values, const char *told)
{
    g_autofree char *report = report_after_restart();
    g_test_message("%s", report);
    g_assert_true(g_str_has_prefix(report, values));
    g_assert_nonnull(strstr(report, told));
}

static void test_privacy_fails_closed(void)
{
    static const struct {
        const char *before, *text, *values, *told;
    } cases[] = {
        {"", "inviters=none", "nobody true", "inviters cannot be “none”"},
        {"", "inviters=", "nobody true", "inviters cannot be “”"},
        {"", "watchable=flase", "known false", "watchable=false"},
        {"watchable=true", "watchable=flase", "known false", "“flase”"},
        {"inviters=anyone", "inviters=none", "nobody true", "inviters=nobody"},
        {"inviters=contacts", "inviters=contcts", "contacts true", "inviters=contacts"},
        {"", "inviter=nobody", "nobody false", "names: inviter."},
        {"", "[setings]\ninviters=contacts", "nobody false", "[setings]"},
        {"", "[remembered]\ninviters=nobody", "nobody false", "remembered/inviters"},
        {"", "watchable=on\nwatchabel=off\ninviters=anyone", "anyone false", "watchabel"},
        {"", "sounds=on\ninviters nobody", "nobody false", "Line 2"},
        {"", "inviters=anyone\nwatchable=on\ncolour=blue", "anyone true", "quiet"},
        {"", "inviters=anyone # caf\xe9", "nobody false", "UTF-8"},
        {"inviters=Contacts\nwatchable=yes", "# caf\xe9", "contacts true", "UTF-8"},
        {"", "version=2\ninviters=anyone", "nobody false", "newer version"},
        {"inviters=anyone\nwatchable=no", "version=2", "anyone false", "newer version"},
        {"inviters=nobody\nwatchable=no", "", "nobody false", "quiet"},
        {"inviters=contacts", "nonsense", "contacts false", "damaged"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        scratch_empty();
        write_file(cases[i].before);
        expect_after_restart("", "quiet");
        write_file(cases[i].text);
        expect_after_restart(cases[i].values, cases[i].told);
        expect_after_restart(cases[i].values, "quiet");
        write_file(HEADER);
        expect_after_restart("known true", "quiet");
    }
}

static void test_unreadable(void)
{
    write_file("inviters=contacts");
    expect_after_restart("contacts true", "quiet");
    g_autofree char *path = settings_path();
    g_assert_cmpint(g_remove(path), ==, 0);
    g_assert_cmpint(symlink("not-mounted/settings.ini", path), ==, 0);
    expect_after_restart("contacts false", "Cannot read");
}

static void test_closes_and_opens_while_running(void)
{
    g_assert_cmpint(settings_get_inviters(), ==, INVITERS_KNOWN);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    g_autoptr(GString) changes = g_string_new(NULL);
    g_signal_connect(settings_get(), "changed::inviters", G_CALLBACK(note_change), changes);
    write_file(HEADER "inviter=nobody\n");
    while (changes->len == 0)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpint(settings_get_inviters(), ==, INVITERS_NOBODY);
    g_assert_false(settings_get_boolean(SETTING_WATCHABLE, TRUE));
    settings_set_boolean(SETTING_WATCHABLE, TRUE);
    g_assert_true(settings_get_watchable());
}

static const struct {
    const char *path;
    void (*run)(void);
} tests[] = {
    {"/settings/defaults", test_defaults},
    {"/settings/version-1", test_version_1},
    {"/settings/as-typed", test_as_typed},
    {"/settings/comments-and-quotes", test_comments_and_quotes},
    {"/settings/headings-left-out", test_headings_left_out},
    {"/settings/slips-are-reported", test_slips_are_reported},
    {"/settings/any-name-comes-back", test_any_name_comes_back},
    {"/settings/changed-elsewhere", test_changed_elsewhere},
    {"/settings/keeps-unseen-change", test_keeps_unseen_change},
    {"/settings/newer", test_newer},
    {"/settings/damaged", test_damaged},
    {"/settings/not-utf8", test_not_utf8},
    {"/settings/privacy-fails-closed", test_privacy_fails_closed},
    {"/settings/unreadable", test_unreadable},
    {"/settings/closes-and-opens-while-running", test_closes_and_opens_while_running},
};

static void run_apart(const void *index)
{
    if (g_test_subprocess()) {
        tests[GPOINTER_TO_SIZE(index)].run();
        return;
    }
    g_test_trap_subprocess(NULL, 60 * G_TIME_SPAN_SECOND, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed();
}

int main(int argc, char **argv)
{
    if (g_strcmp0(argv[1], "--report") == 0)
        return print_report();
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add_data_func(tests[i].path, GSIZE_TO_POINTER(i), run_apart);
    return scratch_run_tests();
}
