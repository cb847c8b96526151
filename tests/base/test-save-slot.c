#include <utime.h>

#include "base/save-slot.h"
#include "base/state-file.h"
#include "tests/scratch.h"

static void save(const SaveSlot *slot, time_t when)
{
    g_assert_true(g_file_set_contents(save_slot_path(slot), "", 0, NULL));
    g_assert_no_errno(g_utime(save_slot_path(slot), &(struct utimbuf){when, when}));
}

static void assert_named(const char *path, const char *name)
{
    g_autofree char *wanted = state_file_path(name);
    g_assert_cmpstr(path, ==, wanted);
}

static void test_windows_keep_apart(void)
{
    SaveSlot *first = save_slot_claim_latest("game"), *second = save_slot_claim_latest("game");
    assert_named(save_slot_path(first), "game.ini");
    assert_named(save_slot_path(second), "game-2.ini");
    g_assert_null(save_slot_claim(save_slot_path(first)));
    save(first, 100);
    save(second, 200);
    save_slot_release(first);

    g_autoptr(SaveSlot) empty = save_slot_claim_empty("game");
    assert_named(save_slot_path(empty), "game-3.ini");
    g_autoptr(SaveSlot) free_one = save_slot_claim_latest("game");
    assert_named(save_slot_path(free_one), "game.ini");
    save_slot_release(second);
    g_autoptr(SaveSlot) latest = save_slot_claim_latest("game");
    assert_named(save_slot_path(latest), "game-2.ini");

    g_autoptr(SaveSlot) other = save_slot_claim_empty("gamey");
    save(other, 300);
    g_auto(GStrv) paths = save_slot_list("game");
    g_assert_cmpuint(g_strv_length(paths), ==, 2);
    assert_named(paths[0], "game-2.ini");
    g_assert_false(save_slot_belongs("game", "/elsewhere/game.ini"));
}

static gboolean count_up(GKeyFile *file, void *data)
{
    g_key_file_set_integer(file, "a", "n", g_key_file_get_integer(file, "a", "n", NULL) + 1);
    return TRUE;
}

static void *count_games(void *path)
{
    for (int i = 0; i < 4; i++)
        g_assert_true(state_file_update(path, &(StateFormat){.version = 1}, count_up, NULL, NULL));
    return NULL;
}

static void test_statistics_lose_no_game(void)
{
    g_autofree char *path = state_file_path("statistics.ini");
    GThread *other = g_thread_new("other", count_games, path);
    count_games(path);
    g_thread_join(other);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_assert_true(g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL));
    g_assert_cmpint(g_key_file_get_integer(file, "a", "n", NULL), ==, 8);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/save-slot/windows-keep-apart", test_windows_keep_apart);
    g_test_add_func("/save-slot/statistics-lose-no-game", test_statistics_lose_no_game);
    return scratch_run_tests();
}
