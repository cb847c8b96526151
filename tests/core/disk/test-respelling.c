#include <glib/gstdio.h>
#include <unistd.h>

#include "base/state-file.h"
#include "plugin/core/disk/respelling.h"
#include "plugin/core/disk/store.h"
#include "tests/core/world.h"
#include "tests/peak-memory.h"

static char *old_key(const char *address)
{
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, address, -1);
    digest[DUEL_NAME_KEY_DIGITS] = '\0';
    return digest;
}

/* Leaves the user's duel as 0.1.0 stored it, for addresses that it spelt `own` and `peer`. */
static void store_as_released(User *user, const char *own, const char *peer)
{
    g_autofree char *id = g_strdup(user_view(user)->id);
    user_stop_core(user);
    DuelName kept = duel_name(peer, id);
    g_autoptr(Store) store = store_open(user->bare, &kept, NULL);
    g_autoptr(GKeyFile) file = store_read(store, NULL);
    g_autofree char *device = g_strconcat(peer, "/desk", NULL);
    g_key_file_set_string(file, "Match", "account", own);
    g_key_file_set_string(file, "Match", "counterpart", peer);
    g_key_file_set_string(file, "Match", "address", device);
    g_assert_true(store_write(store, file, DUELS_OPEN, NULL));

    g_autofree char *own_key = old_key(own);
    g_autofree char *peer_key = old_key(peer);
    g_autofree char *folder =
        g_build_filename(g_get_user_data_dir(), "parlour", "duels", own_key, "open", NULL);
    g_autofree char *old_path = g_strdup_printf("%s/%s-%s.state", folder, peer_key, id);
    g_autofree char *path = duel_file_path_of(user->bare, DUELS_OPEN, &kept);
    g_assert_cmpstr(path, !=, old_path);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(state_file_save(old_path, 1, file, NULL));
    g_assert_cmpint(g_remove(path), ==, 0);
    g_autofree char *index = duel_index_path(user->bare);
    g_assert_cmpint(g_remove(index), ==, 0);
}

static void test_duel_goes_on(void)
{
    User *one = world_user("strasse@test/desk");
    User *other = world_user("Ꭰ@test/desk");
    User *third = world_user("λόγοσ@test/desk");
    User *const peers[] = {one, other};
    const char *const spellings[] = {"straße@test", "ꭰ@test"};
    for (gsize i = 0; i < G_N_ELEMENTS(peers); i++) {
        world_start_duel(peers[i], third);
        world_play(user_match(peers[i]), user_match(third), 4);
        store_as_released(peers[i], spellings[i], "λόγος@test");
        user_start_core(peers[i]);
        world_wait(DUEL_SECOND);
        world_play(user_match(peers[i]), user_match(third), 3);
        g_assert_cmpuint(position_field(&user_view(peers[i])->position)->clicks, ==, 7);
        assert_same_field(user_view(peers[i]), user_view(third));
    }
    g_autoptr(GPtrArray) paths = duel_files_of_all_accounts();
    g_assert_cmpuint(paths->len, ==, 4);
}

static void test_huge_file_is_not_read(void)
{
    g_autofree char *folder = duel_folder_path("alice@test", DUELS_OPEN);
    g_autofree char *id = g_strnfill(DUEL_NAME_ID_DIGITS, '0');
    g_autofree char *path = duel_file_path("alice@test", DUELS_OPEN, "bob@test", id);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, "", 0, NULL));
    g_assert_cmpint(truncate(path, 1 << 30), ==, 0);
    long before = peak_memory();
    respelling_move_duels("alice@test");
    g_assert_cmpint(peak_memory() - before, <, 16);
    g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
}

static void add_tests(void)
{
    world_add_test("/respelling/huge-file", test_huge_file_is_not_read);
    world_add_test("/respelling/duel-goes-on", test_duel_goes_on);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
