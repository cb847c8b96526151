/* The course of a game beyond single clicks: albums, starting again, and taking moves back. */
#include "plugin/games/puzzle/rules/presets.h"
#include "tests/games/puzzle/drawing.h"
#include "tests/games/puzzle/player.h"

#define THREE "[a]\ncols=3\n[b]\ncols=4\n[c]\ncols=6\n"

static void go_on(PuzzlePlay *play)
{
    player_set_up(play);
    player_settle(play);
}

static PuzzlePlay *start(const char *text)
{
    PuzzlePlay *play = player_start(text);
    go_on(play);
    return play;
}

static void solve(PuzzlePlay *play)
{
    player_solve(play);
    player_settle(play);
    go_on(play);
}

static void skip(PuzzlePlay *play, int by)
{
    puzzle_play_go(play, play->step + by);
    go_on(play);
}

static gboolean same_tiles(const PuzzleBoard *one, const PuzzleBoard *other)
{
    for (int cell = 0; cell < puzzle_rules_cells(&one->rules); cell++)
        if (one->tiles[cell].home != other->tiles[cell].home)
            return FALSE;
    return puzzle_rules_equal(&one->rules, &other->rules);
}

static void test_sections_follow_each_other(void)
{
    g_autoptr(PuzzlePlay) play = start(THREE);
    g_assert_cmpint(play->count, ==, 3);
    for (const char *name = "abc"; *name; name++) {
        g_assert_false(puzzle_play_is_over(play));
        g_assert_cmpmem(play->cycle.level->name, 1, name, 1);
        solve(play);
    }
    g_assert_true(puzzle_play_is_over(play));

    g_autoptr(PuzzlePlay) chosen = start("[a]\nobj=c\n[b]\n[c]");
    g_assert_cmpint(chosen->count, ==, 2);
    g_autoptr(PuzzlePlay) endless = start("[a]\nobj=a");
    g_assert_cmpint(endless->count, ==, 0);
}

static void test_skip_and_back(void)
{
    g_autoptr(PuzzlePlay) play = start(THREE);
    g_assert_true(puzzle_play_drag(play, 0, 1));
    PuzzleBoard left = play->board;
    skip(play, 1);
    skip(play, -1);
    g_assert_true(same_tiles(&play->board, &left));
    skip(play, 2);
    g_assert_false(puzzle_play_has_step(play, 3));
    solve(play);
    /* The one that was begun comes back, and after it the one that was not. */
    g_assert_true(same_tiles(&play->board, &left));
    solve(play);
    g_assert_cmpint(play->step, ==, 1);
    solve(play);
    g_assert_true(puzzle_play_is_over(play));
    g_assert_cmpint(puzzle_play_count_done(play), ==, 3);
}

static void test_restart(void)
{
    g_autoptr(PuzzlePlay) play = start(THREE);
    solve(play);
    solve(play);
    PuzzleBoard dealt = play->board;
    gint64 earlier = play->earlier.moves;
    puzzle_play_drag(play, 0, 1);
    puzzle_play_hint(play);
    puzzle_play_restart(play, TRUE);
    g_assert_true(same_tiles(&play->board, &dealt));
    g_assert_true(play->repeated && play->helped);

    puzzle_play_restart(play, FALSE);
    g_assert_cmpstr(play->cycle.level->name, ==, "c");
    g_assert_false(same_tiles(&play->board, &dealt) || play->repeated || play->helped);
    g_assert_cmpint(puzzle_play_total(play).moves, ==, earlier);
    g_assert_cmpint(puzzle_play_count_done(play), ==, 2);
}

static void test_slide_undo_and_redo(void)
{
    g_autoptr(PuzzlePlay) play = start("fif=1\ncols=4\nrows=3");
    PuzzleBoard dealt = play->board;
    g_assert_false(puzzle_play_drag(play, 5, 8));
    g_assert_true(puzzle_play_drag(play, 0, 4));
    g_assert_cmpint(play->board.tiles[4].home, ==, dealt.tiles[0].home);
    g_assert_cmpint(play->board.tiles[8].home, ==, dealt.tiles[4].home);
    g_assert_cmpint(puzzle_play_score(play).moves, ==, 2);
    PuzzleBoard slid = play->board;
    puzzle_play_undo(play);
    g_assert_true(same_tiles(&play->board, &dealt));
    puzzle_play_redo(play);
    player_settle(play);
    g_assert_true(same_tiles(&play->shown, &slid));
    puzzle_play_undo(play);
    puzzle_play_click(play, 9);
    g_assert_false(puzzle_play_can_redo(play));

    g_autoptr(GString) numbers = g_string_new(NULL);
    for (int home = 0; home < 12; home++)
        if (home != puzzle_rules_missing(&dealt.rules))
            g_string_append_printf(numbers, "%d ", puzzle_rules_number(&dealt.rules, home));
    g_assert_cmpstr(numbers->str, ==, "1 2 3 4 5 6 7 8 9 10 11 ");
}

static void test_changed_album(void)
{
    static const struct {
        const char *album, *name;
        int step, solved;
        gboolean whole;
    } cases[] = {
        {THREE "[d]", "b", 1, 1, TRUE},
        {"[new]\nres=x\n" THREE, "b", 2, 1, TRUE},
        {"[c]\ncols=6\n[b]\ncols=4", "b", 1, 0, TRUE},
        {"[a]\ncols=3\n[renamed]\ncols=4", "renamed", 1, 1, TRUE},
        {"[a]\ncols=3\n[b]\ncols=5", "b", 1, 1, FALSE},
        {"[a]\ncols=3\n[c]\ncols=6", "c", 1, 1, FALSE},
    };
    g_autoptr(PuzzlePlay) play = start(THREE);
    solve(play);
    puzzle_play_drag(play, 0, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PuzzleAlbum) album = puzzle_album_read(cases[i].album, NULL, NULL, NULL);
        gboolean whole = FALSE;
        g_autoptr(PuzzlePlay) carried = puzzle_play_carry(play, album, &whole);
        g_assert_cmpstr(carried->cycle.level->name, ==, cases[i].name);
        g_assert_cmpint(carried->step, ==, cases[i].step);
        g_assert_cmpint(puzzle_play_count_done(carried), ==, cases[i].solved);
        g_assert_cmpint(whole, ==, cases[i].whole);
        g_assert_cmpint(same_tiles(&carried->board, &play->board), ==, whole);
    }
}

static void test_size_suits_the_picture(void)
{
    static const struct {
        const char *text;
        int cols;
    } cases[] = {{"g=1", 3}, {"cols=4", 4}, {"rows=3", 4}, {"cols=8\nrows=6\nfit=1", 6}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PuzzleAlbum) album = puzzle_album_read(cases[i].text, NULL, NULL, NULL);
        g_autoptr(PuzzlePlay) play = puzzle_play_new(album, 0, 1);
        PuzzleRules rules = puzzle_rules_for(play->cycle.level, 900, 1600);
        g_assert_true(puzzle_play_set_up(play, drawing_looks(&rules, NULL), 0, NULL));
        g_assert_cmpint(play->board.rules.cols, ==, cases[i].cols);
        g_assert_true(puzzle_play_is_of(play, album, ""));
    }
}

static void test_album_of_pictures(void)
{
    g_autoptr(PuzzleLevel) model = puzzle_level_new("model");
    g_autoptr(PuzzleAlbum) album =
        puzzle_presets_album(model, (const char *[]){"/x/a.jpg", "/y/A.png", "/x/[b] \"#;.jpg",
                                                     "/x/\xff].jpg", "/x/ .jpg", NULL});
    g_autoptr(PuzzleAlbum) again = puzzle_album_reread(album, NULL, NULL, NULL);
    g_assert_true(puzzle_album_equal(album, again));
    g_assert_cmpstr(((PuzzleLevel *)again->pdata[0])->next, ==, "A 2");
    g_autoptr(PuzzlePlay) play = puzzle_play_new(again, 0, 1);
    g_assert_cmpint(play->count, ==, 5);

    const char *pair[] = {"/a.jpg", "/b.jpg", NULL};
    g_autoptr(PuzzleAlbum) after_wide = puzzle_presets_album(model, pair);
    model->cols = 3;
    model->rows = 4;
    g_autoptr(PuzzleAlbum) after_upright = puzzle_presets_album(model, pair);
    g_assert_true(puzzle_album_equal(after_wide, after_upright));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/puzzle/course/sections-follow", test_sections_follow_each_other);
    g_test_add_func("/puzzle/course/skip-and-back", test_skip_and_back);
    g_test_add_func("/puzzle/course/restart", test_restart);
    g_test_add_func("/puzzle/course/slide-undo-redo", test_slide_undo_and_redo);
    g_test_add_func("/puzzle/course/changed-album", test_changed_album);
    g_test_add_func("/puzzle/course/size-suits-picture", test_size_suits_the_picture);
    g_test_add_func("/puzzle/course/album-of-pictures", test_album_of_pictures);
    return g_test_run();
}
