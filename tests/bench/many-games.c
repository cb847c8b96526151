/* For the idle benchmark: whole duels in one process, with one player's real windows. The server
 * and the clock are the tests' own, since at a server's rate limit 1,000 games take hours.
 * After each game it prints the heap in use and all anonymous memory, in KiB. */
#include <malloc.h>
#include <stdlib.h>

#include "plugin/shell/app/app.h"
#include "plugin/shell/duel/core-windows.h"
#include "tests/core/world.h"

extern const Game minefield_game;

static guint64 games;

static guint64 anonymous_kib(void)
{
    static const char key[] = "\nAnonymous:";
    g_autofree char *summary = NULL;
    g_assert_true(g_file_get_contents("/proc/self/smaps_rollup", &summary, NULL, NULL));
    return g_ascii_strtoull(strstr(summary, key) + strlen(key), NULL, 10);
}

static guint windows_on_show(void)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    guint count = 0;
    for (GList *link = windows; link; link = link->next)
        count += gtk_widget_get_visible(link->data);
    return count;
}

/* What the mock server remembers for tests is not the product's memory. */
static void forget_past(User *user)
{
    g_ptr_array_set_size(user->matches, 0);
    g_ptr_array_set_size(user->sent, 0);
    g_string_truncate(user->notes, 0);
}

static void play_one(User *with_windows, User *other, gboolean challenges)
{
    world_start_duel(challenges ? with_windows : other, challenges ? other : with_windows);
    world_play(user_match(with_windows), user_match(other), FIELD_MAX_CELLS);
    assert_phase(with_windows, MATCH_OVER);
    g_assert_cmpuint(windows_on_show(), >, 0);

    app_close_windows();
    while (windows_on_show() > 0)
        g_main_context_iteration(NULL, TRUE);
    match_release(user_match(other));
    world_wait(DUEL_MINUTE);
    forget_past(with_windows);
    forget_past(other);
}

static void play_all(void)
{
    /* Not before: GTK would fix the XDG folders ahead of the scratch ones. */
    g_assert_true(app_need_display());
    User *alice = world_user("alice@example.test/desk");
    User *bob = world_user("bob@example.test/desk");
    static const Game *const shown[] = {&minefield_game, NULL};
    app_init(shown, NULL);
    core_windows_attach(alice->core);
    for (guint64 game = 0; game < games; game++) {
        play_one(alice, bob, game % 2 == 0);
        struct mallinfo2 heap = mallinfo2();
        g_print("memory %zu %" G_GUINT64_FORMAT "\n", (heap.uordblks + heap.hblkhd) / 1024,
                anonymous_kib());
    }
}

static void add_tests(void)
{
    world_add_test("/many-games", play_all);
}

int main(int argc, char **argv)
{
    if (argc != 2 || !g_ascii_string_to_unsigned(argv[1], 10, 1, G_MAXINT, &games, NULL)) {
        g_printerr("Usage: many-games COUNT\n");
        return EXIT_FAILURE;
    }
    return world_main(argc, argv, add_tests);
}
