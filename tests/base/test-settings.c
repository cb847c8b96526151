/* A process reads its settings once, so each test runs in one of its own. */
#include <string.h>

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
    g_assert_cmpint(settings_get_int("game/level", 3), ==, 3);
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
               "player-name=Bob #1 # me\n[Game] ; mine\nLevel = 7# hard\n");
    g_assert_false(settings_get_watchable());
    g_assert_false(settings_get_boolean(SETTING_SOUNDS, TRUE));
    g_assert_false(settings_get_boolean(SETTING_NOTIFICATIONS, TRUE));
    g_assert_cmpint(settings_get_inviters(), ==, INVITERS_CONTACTS);
    g_assert_cmpint(settings_get_choice(SETTING_THEME, themes), ==, 2);
    g_assert_cmpint(settings_get_int("game/level", 0), ==, 7);
    assert_name("Bob #1");
    g_assert_null(settings_get_problem());

    settings_set_boolean(SETTING_WATCHABLE, TRUE);
    settings_set_boolean(SETTING_NOTIFICATIONS, TRUE);
    settings_set_string(SETTING_SKIN, "retro");
    assert_file_has("; laptop\n" HEADER "watchable=true  # private\nsounds=off;at work\n");
    assert_file_has("notifications = true  ; hush\n");
    assert_file_has("# me\nskin=retro\n[Game]");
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
               "inviters=frends\nwatchable\nsounds=perhaps\nplayer-name=Bob\n[game]\nlevel=x");
    assert_name("Bob");
    g_assert_nonnull(strstr(settings_get_problem(), "Line 5 is neither"));
    g_assert_nonnull(strstr(settings_get_problem(), "inviters cannot be “frends”"));
    g_assert_nonnull(strstr(settings_get_problem(), "sounds cannot be “perhaps”"));
    g_assert_true(settings_get_boolean(SETTING_SOUNDS, TRUE));
    g_assert_cmpint(settings_get_int("game/level", 3), ==, 3);
    g_assert_nonnull(strstr(settings_get_problem(), "game/level cannot be “x”"));
    write_file(HEADER "inviters=contacts\n");
    settings_set_int("game/level", 2);
    g_assert_null(settings_get_problem());
}

static void test_any_name_comes_back(void)
{
    static const char *const names[] = {"\"Ace\"", "a # b", "'x' ; y", " two\nlines ",
                                        "A\\nB",   "#",     "«Я»",     ""};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        settings_set_string("game/name", names[i]);
        g_autofree char *name = settings_get_string("game/name", NULL);
        g_assert_cmpstr(name, ==, names[i]);
    }
    assert_file_has("name=\n");
}

static void test_changed_elsewhere(void)
{
    settings_set_string(SETTING_PLAYER_NAME, "Alice");
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    g_autoptr(GString) changes = g_string_new(NULL);
    g_signal_connect(settings_get(), "changed", G_CALLBACK(note_change), changes);
    write_file(HEADER "player-name=Alice\n[game]\nlevel=7\n");
    while (changes->len == 0)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpstr(changes->str, ==, "game/level;");
    g_assert_cmpint(settings_get_int("game/level", 0), ==, 7);
}

static void test_keeps_unseen_change(void)
{
    assert_name("");
    write_file(HEADER "player-name=Bob\n");
    settings_set_int("game/level", 2);
    assert_file_has("player-name=Bob");
    assert_file_has("[game]\nlevel=2");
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
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add_data_func(tests[i].path, GSIZE_TO_POINTER(i), run_apart);
    return scratch_run_tests();
}
