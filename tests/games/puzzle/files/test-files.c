#include <glib/gstdio.h>

#include "base/state-file.h"
#include "plugin/games/puzzle/files/album-file.h"
#include "plugin/games/puzzle/files/bests.h"
#include "plugin/games/puzzle/files/picture.h"
#include "plugin/games/puzzle/files/store.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "tests/games/puzzle/player.h"
#include "tests/scratch.h"

#define GAME_FILE "puzzle-game-0123456789abcdef.ini"

static char *write_file(const char *name, const char *data, gssize length)
{
    char *path = state_file_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(path, data, length, NULL));
    return path;
}

static char *install_sample(const char *sample, const char *name, const char *from, const char *to)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "data/puzzle", sample, NULL),
                                      &text, NULL, NULL));
    g_autoptr(GString) changed = g_string_new(text);
    if (from)
        g_assert_cmpuint(g_string_replace(changed, from, to, 1), ==, 1);
    return write_file(name, changed->str, -1);
}

static char *latest_game(void)
{
    g_auto(GStrv) paths = save_slot_list(PUZZLE_STORE_GAMES);
    return g_strdup(paths[0]);
}

static void test_version_1(void)
{
    g_free(install_sample("game-v1.ini", GAME_FILE, NULL, NULL));
    g_autofree char *path = latest_game();
    g_autoptr(PuzzlePlay) play = puzzle_store_load_game(path, 1, NULL);
    g_assert_cmpstr(play->cycle.level->name, ==, "Two");
    g_assert_cmpint(play->board.tiles[1].home, ==, 3);
    g_assert_cmpint(play->board.tiles[2].turns, ==, 3);
    g_assert_cmpint(puzzle_play_total(play).moves, ==, 11);
    g_assert_cmpint(puzzle_play_total(play).ms, ==, 24500);

    g_free(install_sample("last-v1.ini", "puzzle-last.ini", NULL, NULL));
    g_autoptr(PuzzleAlbum) last = puzzle_store_load_last(NULL);
    g_assert_cmpint(((PuzzleLevel *)last->pdata[0])->cols, ==, 6);

    g_autofree char *file = install_sample("album-v1.puzzle", "a.puzzle", NULL, NULL);
    g_autoptr(PuzzleAlbum) album = puzzle_album_file_load(file, NULL);
    g_assert_cmpstr(((PuzzleLevel *)album->pdata[0])->value, ==, "0.25");
}

static void test_bests(void)
{
    const PuzzleRules rules = {.cols = 4, .rows = 3, .swap = TRUE};
    const PuzzleRules other = {.cols = 4, .rows = 3, .swap = TRUE, .turn_step = 2};
    PuzzleScore before;
    g_free(install_sample("bests-v1.ini", "puzzle-bests.ini", NULL, NULL));
    g_assert_true(puzzle_bests_add(&(PuzzleBest){other, FALSE, {1, 1}}, &before, NULL));
    g_assert_cmpint(before.moves, ==, 0);
    g_assert_true(puzzle_bests_add(&(PuzzleBest){rules, TRUE, {2, 2}}, &before, NULL));
    g_assert_cmpint(before.moves, ==, 0);
    g_assert_true(puzzle_bests_add(&(PuzzleBest){rules, FALSE, {12, 15000}}, &before, NULL));
    g_assert_cmpint(before.ms, ==, 20000);
    g_autoptr(GArray) bests = puzzle_bests_load(NULL);
    g_assert_cmpuint(bests->len, ==, 3);
    g_assert_true(g_array_index(bests, PuzzleBest, 2).helped);
    g_assert_cmpint(g_array_index(bests, PuzzleBest, 0).score.moves, ==, 9);
    g_assert_cmpint(g_array_index(bests, PuzzleBest, 0).score.ms, ==, 15000);
}

static void test_bad_saves(void)
{
    static const char *const changes[][2] = {
        {"tiles=3;0", "tiles=0;0"}, {"tiles=3", "tiles=9"},     {"turns=1;", "turns="},
        {"moves=0;1", "moves=0;7"}, {"step=1", "step=2"},       {"ms=4500", "ms=-1"},
        {"cols=2", "cols=x"},       {"version=1", "version=2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autofree char *path =
            install_sample("game-v1.ini", GAME_FILE, changes[i][0], changes[i][1]);
        g_autoptr(GError) error = NULL;
        gboolean newer = i == G_N_ELEMENTS(changes) - 1;
        g_assert_null(puzzle_store_load_game(path, 1, &error));
        g_assert_error(error, STATE_FILE_ERROR,
                       (newer ? STATE_FILE_ERROR_NEWER : STATE_FILE_ERROR_DAMAGED));
        g_autofree char *latest = latest_game();
        g_assert_cmpstr(latest, ==, newer ? path : NULL);
    }
}

static PuzzlePlay *save_and_load(const PuzzlePlay *play)
{
    g_autofree char *path = state_file_path(GAME_FILE);
    g_assert_true(puzzle_store_save_game(path, play, NULL));
    PuzzlePlay *resumed = puzzle_store_load_game(path, 1, NULL);
    player_set_up(resumed);
    return resumed;
}

static void test_resume(void)
{
    g_autoptr(PuzzlePlay) play = player_start("[a]\nrot=4\nobj=b\npar=cols\nval=7\n[b]");
    player_settle(play);
    player_solve(play);
    g_autoptr(PuzzlePlay) in_last_move = save_and_load(play);
    player_wait(in_last_move, 0);
    g_assert_cmpint(in_last_move->cycle.state, ==, PUZZLE_FINAL);

    g_autoptr(PuzzlePlay) between = save_and_load(in_last_move);
    g_assert_cmpint(between->board.rules.cols, ==, 7);
    g_assert_cmpint(puzzle_play_total(between).moves, ==, play->moves->len);

    player_settle(between);
    puzzle_play_click(between, 0);
    g_autoptr(PuzzlePlay) before_any_move = save_and_load(between);
    g_assert_cmpint(before_any_move->board.tiles[5].home, ==, between->board.tiles[5].home);
}

static void test_album_from_windows(void)
{
    g_autofree char *picture = write_file("Photos/Сад.PNG", "", 0);
    glong units = 0;
    g_autofree gunichar2 *text =
        g_utf8_to_utf16("\ufeff[A]\r\nRES = photos\\сад.png\r\n", -1, NULL, &units, NULL);
    g_autofree char *path = write_file("a.puzzle", (char *)text, units * 2);
    g_autoptr(PuzzleAlbum) album = puzzle_album_file_load(path, NULL);
    g_assert_cmpstr(((PuzzleLevel *)album->pdata[0])->picture, ==, picture);

    g_autofree char *saved = NULL;
    g_assert_true(puzzle_album_file_save(album, path, NULL));
    g_assert_true(g_file_get_contents(path, &saved, NULL, NULL));
    g_assert_nonnull(strstr(saved, "\nres=Photos/Сад.PNG\n"));

    g_autoptr(GError) error = NULL;
    g_unlink(picture);
    g_assert_null(puzzle_album_file_load(path, &error));
    g_assert_true(g_str_has_prefix(error->message, "a.puzzle: Line 4: There is no picture at"));
}

static void test_builtins_have_detail(void)
{
    const PuzzleRules rules = {.cols = 12, .rows = 9, .swap = TRUE, .turn_step = 1};
    for (int i = 0; i < PUZZLE_N_BUILTINS; i++) {
        g_autoptr(GdkPixbuf) picture =
            puzzle_picture_load(puzzle_builtins[i].picture, PUZZLE_PICTURE_KEPT_SIDE, NULL, NULL);
        g_autoptr(PuzzleLikeness) likeness = puzzle_picture_looks(picture, &rules);
        int cells = puzzle_rules_cells(&rules), fits = 0;
        for (int cell = 0; cell < cells; cell++)
            for (int tile = 0; tile < 4 * cells; tile++)
                fits += puzzle_likeness_fit(likeness, (PuzzleTile){tile / 4, tile % 4}, cell);
        g_assert_cmpint(fits, ==, cells);
    }
    g_autoptr(PuzzleAlbum) album = puzzle_album_file_builtin();
    g_autoptr(PuzzlePlay) play = puzzle_play_new(album, 4, 1);
    g_assert_cmpstr(play->cycle.level->name, ==, "Grand finale");
    g_assert_cmpint(play->cycle.level->angles, ==, 4);
}

static GdkPixbuf *load_flat(guint32 rgba, int width, int height, const char *type)
{
    g_autoptr(GdkPixbuf) drawn = gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, width, height);
    gdk_pixbuf_fill(drawn, rgba);
    gdk_pixbuf_get_pixels(drawn)[3] = 0;
    g_autofree char *path = write_file("picture", "", 0);
    g_assert_true(gdk_pixbuf_save(drawn, path, type, NULL, NULL));
    return puzzle_picture_load(path, 100, NULL, NULL);
}

static void test_transparency_and_size(void)
{
    g_autoptr(GdkPixbuf) black = load_flat(0x000000ff, 8, 8, "png");
    g_autoptr(GdkPixbuf) white = load_flat(0xffffffff, 8, 8, "png");
    g_assert_cmpint(gdk_pixbuf_read_pixels(black)[0], >, 200);
    g_assert_cmpint(gdk_pixbuf_read_pixels(white)[0], <, 60);
    g_autoptr(GdkPixbuf) large = load_flat(0x336699ff, 150, 600, "png");
    g_assert_cmpint(gdk_pixbuf_get_width(large), ==, 25);
    g_assert_cmpint(gdk_pixbuf_get_height(large), ==, 100);
}

static void test_bmp(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkPixbuf) picture = puzzle_picture_load(
        g_test_get_filename(G_TEST_DIST, "data/skins/good/8-bit-rle.bmp", NULL), 128, NULL, NULL);
    g_assert_cmpint(gdk_pixbuf_get_height(picture), ==, 32);
    g_assert_null(puzzle_picture_load(
        g_test_get_filename(G_TEST_DIST, "data/skins/bad/60000x60000.bmp", NULL), 128, NULL,
        &error));
    g_assert_error(error, PUZZLE_ERROR, PUZZLE_ERROR_TOO_LARGE);
}

static void run_and_tidy(gconstpointer test)
{
    ((GTestFunc)test)();
    scratch_empty();
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/puzzle/store/version-1", test_version_1, run_and_tidy);
    g_test_add_data_func("/puzzle/store/bests", test_bests, run_and_tidy);
    g_test_add_data_func("/puzzle/store/bad-saves", test_bad_saves, run_and_tidy);
    g_test_add_data_func("/puzzle/store/resume", test_resume, run_and_tidy);
    g_test_add_data_func("/puzzle/album-file/from-windows", test_album_from_windows, run_and_tidy);
    g_test_add_data_func("/puzzle/picture/builtins", test_builtins_have_detail, run_and_tidy);
    g_test_add_data_func("/puzzle/picture/transparency-and-size", test_transparency_and_size,
                         run_and_tidy);
    g_test_add_data_func("/puzzle/picture/bmp", test_bmp, run_and_tidy);
    return scratch_run_tests();
}
