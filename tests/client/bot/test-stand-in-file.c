#include "base/state-file.h"
#include "client/bot/room/stand-in-file.h"
#include "plugin/core/disk/duel-folders.h"
#include "tests/scratch.h"

#define BOT "games@example.org"
#define ROOM "den@rooms.example.org"
#define OTHER_ROOM "attic@rooms.example.org"
#define HOUR 3600

/* Gives the paths of an account's folder and evening, which it fills. */
static GStrv play_as(const char *account, const char *room)
{
    g_autofree char *duel = duel_file_path(account, DUELS_SETTLED, room, "0123");
    g_autofree char *settled = g_path_get_dirname(duel);
    char *paths[] = {g_path_get_dirname(settled), evening_file_path(account, room), NULL};
    g_assert_true(state_file_write_text(duel, "", NULL));
    g_assert_true(state_file_write_text(paths[1], "", NULL));
    return g_memdup2((void *)paths, sizeof paths);
}

static GStrv add_stand_in(const char *guest, gboolean is_unfinished)
{
    StandInFile *file = stand_in_file_new(guest, "s1 o2");
    file->nick = g_strdup("dora (guest)");
    file->is_unfinished = is_unfinished;
    stand_in_file_save(file, BOT);
    g_autofree char *alias = stand_in_file_alias(file, BOT);
    stand_in_file_free(file);
    return play_as(alias, guest);
}

static guint count_existing(GStrv paths)
{
    return g_file_test(paths[0], G_FILE_TEST_EXISTS) + g_file_test(paths[1], G_FILE_TEST_EXISTS);
}

static guint count_after(gint64 seconds)
{
    g_autoptr(GPtrArray) files =
        stand_in_files_load(BOT, ROOM, g_get_real_time() / G_USEC_PER_SEC + seconds);
    g_ptr_array_set_free_func(files, (GDestroyNotify)stand_in_file_free);
    return files->len;
}

static void test_files_go_when_their_time_is_up(void)
{
    g_auto(GStrv) own = play_as(BOT, ROOM);
    g_auto(GStrv) finished = add_stand_in(ROOM "/dora", FALSE);
    g_auto(GStrv) unfinished = add_stand_in(ROOM "/emil", TRUE);
    g_auto(GStrv) elsewhere = add_stand_in(OTHER_ROOM "/dora", FALSE);
    g_assert_cmpuint(count_after(STAND_IN_KEPT_SECONDS - HOUR), ==, 2);
    g_assert_cmpuint(count_existing(finished) + count_existing(elsewhere), ==, 4);

    g_assert_cmpuint(count_after(STAND_IN_KEPT_SECONDS + HOUR), ==, 1);
    g_assert_cmpuint(count_existing(finished) + count_existing(elsewhere), ==, 0);
    g_assert_cmpuint(count_existing(unfinished), ==, 2);

    g_assert_cmpuint(count_after(STAND_IN_KEPT_UNFINISHED_SECONDS + HOUR), ==, 0);
    g_assert_cmpuint(count_existing(unfinished), ==, 0);
    g_assert_cmpuint(count_after(0), ==, 0);
    g_assert_cmpuint(count_existing(own), ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stand-in-file/time-is-up", test_files_go_when_their_time_is_up);
    return scratch_run_tests();
}
