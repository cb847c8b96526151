#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/state-file.h"
#include "tests/scratch.h"

static char *put(const char *name, const char *text)
{
    char *path = state_file_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    return path;
}

static void assert_holds(const char *name, const char *expected)
{
    g_autofree char *path = state_file_path(name);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, expected);
}

static gboolean keep(GKeyFile *file, void *kept)
{
    *(GKeyFile **)kept = g_key_file_ref(file);
    return TRUE;
}

static GKeyFile *load(const char *path, int version, GError **error)
{
    GKeyFile *file = NULL;
    state_file_read(path, &(StateFormat){.version = version, .parse = keep}, (void *)&file, error);
    return file;
}

static void test_round_trip(void)
{
    g_autofree char *path = state_file_path("game.ini");
    g_autoptr(GError) error = NULL;
    g_assert_null(load(path, 1, &error));
    g_assert_no_error(error);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, "Game", "aName", " two\nlines ");
    g_assert_true(state_file_save(path, 1, file, NULL));

    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);
    g_autoptr(GKeyFile) again = load(path, 2, NULL);
    g_assert_cmpint(state_file_get_version(again), ==, 1);
    g_autofree char *name = g_key_file_get_string(again, "Game", "aName", NULL);
    g_assert_cmpstr(name, ==, " two\nlines ");

    g_assert_true(state_file_remove(path, 1, NULL));
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    g_assert_true(state_file_remove(path, 1, NULL));
}

static void test_damaged(void)
{
    g_autofree char *path = put("game.ini", "first");
    g_autoptr(GError) error = NULL;
    g_assert_null(load(path, 1, &error));
    g_assert_error(error, STATE_FILE_ERROR, STATE_FILE_ERROR_DAMAGED);
    g_assert_nonnull(strstr(error->message, "game.ini.damaged"));

    g_free(put("game.ini", "[no]\nversion=1"));
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_assert_true(state_file_save(path, 1, file, NULL));
    assert_holds("game.ini.damaged", "first");
    assert_holds("game.ini.damaged-2", "[no]\nversion=1");
}

static void test_newer(void)
{
    static const char *const texts[] = {"[parlour]\nversion=2\n", "[parlour]\nversion=2\n<new/>\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *path = put("newer.ini", texts[i]);
        g_autoptr(GError) error = NULL;
        g_assert_null(load(path, 1, &error));
        g_assert_error(error, STATE_FILE_ERROR, STATE_FILE_ERROR_NEWER);
        g_autoptr(GKeyFile) file = g_key_file_new();
        g_assert_false(state_file_save(path, 1, file, NULL));
        g_assert_false(state_file_remove(path, 1, NULL));
        assert_holds("newer.ini", texts[i]);
    }
}

static gboolean read_points(GKeyFile *file, void *points)
{
    *(int *)points = g_key_file_get_integer(file, "game", "points", NULL);
    return *(int *)points >= 0;
}

static void append_digit(GKeyFile *file, int from)
{
    int points = g_key_file_get_integer(file, "game", "points", NULL);
    g_key_file_set_integer(file, "game", "points", 10 * points + from);
}

static const StateFormat scores = {.version = 3, .parse = read_points, .migrate = append_digit};

static gboolean add_point(GKeyFile *file, void *data)
{
    int points = 0;
    gboolean valid = read_points(file, &points);
    g_key_file_set_integer(file, "game", "points", points + 1);
    return valid;
}

static void test_migration(void)
{
    g_autofree char *path = put("old.ini", "[parlour]\nversion=1\n[game]\npoints=7\n");
    int points = 0;
    g_assert_true(state_file_read(path, &scores, &points, NULL));
    g_assert_cmpint(points, ==, 712);
    g_assert_true(state_file_update(path, &scores, add_point, NULL, NULL));
    g_assert_true(state_file_peek(path, &scores, &points));
    g_assert_cmpint(points, ==, 713);
}

static void test_statistics_restart(void)
{
    const char *text = "[parlour]\nversion=3\n[game]\npoints=-5\n";
    g_autofree char *path = put("scores.ini", text);
    int points = 0;
    g_assert_false(state_file_peek(path, &scores, &points));
    assert_holds("scores.ini", text);
    g_autoptr(GError) error = NULL;
    g_assert_false(state_file_update(path, &scores, add_point, NULL, &error));
    g_assert_error(error, STATE_FILE_ERROR, STATE_FILE_ERROR_DAMAGED);
    assert_holds("scores.ini.damaged", text);
    g_assert_true(state_file_read(path, &scores, &points, NULL));
    g_assert_cmpint(points, ==, 1);
}

static void test_cannot_save(void)
{
    g_free(put("plain", ""));
    g_autofree char *path = state_file_path("plain/game.ini");
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) error = NULL;
    g_assert_false(state_file_save(path, 1, file, &error));
    g_assert_error(error, STATE_FILE_ERROR, STATE_FILE_ERROR_FAILED);
    g_assert_nonnull(strstr(error->message, "plain/game.ini"));
}

static void test_link_stays(void)
{
    g_autofree char *target = put("target.ini", "[parlour]\nversion=1\n");
    g_autofree char *path = state_file_path("link.ini");
    g_assert_cmpint(symlink(target, path), ==, 0);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_assert_true(state_file_save(path, 2, file, NULL));
    assert_holds("target.ini", "[parlour]\nversion=2\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/state-file/round-trip", test_round_trip);
    g_test_add_func("/state-file/damaged", test_damaged);
    g_test_add_func("/state-file/newer", test_newer);
    g_test_add_func("/state-file/migration", test_migration);
    g_test_add_func("/state-file/statistics-restart", test_statistics_restart);
    g_test_add_func("/state-file/cannot-save", test_cannot_save);
    g_test_add_func("/state-file/link-stays", test_link_stays);
    return scratch_run_tests();
}
