#include "tests/games/puzzle/player.h"

#define TIMES                                                                                      \
    "al=0.8\ntmBeg=100\ntmOpn=200\ntmStt=300\ntmMix=400\ntmFin=500\ntmCls=600\n"                   \
    "tmHnt1=40\ntmHnt2=50\ntmHnt3=80\ntmSwp=60\ntmRot=120\ntmShw=30\n"

#define assert_state(play, name) g_assert_cmpstr(puzzle_state_name((play)->cycle.state), ==, name)

static void assert_stage(const PuzzlePlay *play, double opacity, double picture)
{
    PuzzleStage stage = puzzle_cycle_stage(&play->cycle);
    g_assert_cmpfloat_with_epsilon(stage.opacity, opacity, 1e-9);
    g_assert_cmpfloat_with_epsilon(stage.picture, picture, 1e-9);
}

static void assert_lasts(PuzzlePlay *play, const char *state, int ms, const char *next)
{
    assert_state(play, state);
    player_wait(play, ms - 1);
    assert_state(play, state);
    player_wait(play, 1);
    assert_state(play, next);
}

static void note_state(PuzzleState state, gpointer log)
{
    g_string_append_printf(log, "%s ", puzzle_state_name(state));
}

static GString *watch(PuzzlePlay *play)
{
    play->entered = note_state;
    return play->data = g_string_new(NULL);
}

static void swap(PuzzlePlay *play, int one, int other)
{
    g_assert_false(puzzle_play_click(play, one));
    g_assert_true(puzzle_play_click(play, other));
}

static void test_life_cycle(void)
{
    g_autoptr(PuzzlePlay) play = player_start(TIMES);
    assert_stage(play, 0, 1);
    assert_lasts(play, "beg", 100, "open");
    player_wait(play, 50);
    assert_stage(play, 0.2, 1);
    assert_lasts(play, "open", 150, "start");
    assert_stage(play, 0.8, 1);
    assert_lasts(play, "start", 300, "mix");
    player_wait(play, 100);
    g_assert_cmpfloat(puzzle_cycle_stage(&play->cycle).mixed, ==, 0.25);
    assert_lasts(play, "mix", 300, "wait1");
    player_wait(play, 1000000);
    assert_stage(play, 0.8, 0);

    g_autoptr(GString) log = watch(play);
    swap(play, 0, 1);
    player_wait(play, 89);
    g_assert_cmpstr(log->str, ==, "");
    player_wait(play, 1);
    g_assert_cmpstr(log->str, ==, "check wait1 ");

    player_solve(play);
    while (play->cycle.state == PUZZLE_WAIT1)
        player_wait(play, 1);
    g_assert_true(g_str_has_suffix(log->str, "check wait1 check final "));
    assert_stage(play, 0.8, 1);
    assert_lasts(play, "final", 500, "close");
    player_wait(play, 150);
    assert_stage(play, 0.6, 1);
    g_assert_false(puzzle_play_is_over(play));
    assert_lasts(play, "close", 450, "end");
    assert_stage(play, 0, 1);
    g_assert_true(puzzle_play_is_over(play));
    g_assert_false(puzzle_play_click(play, 0));
    g_assert_cmpint(play->marked, ==, PUZZLE_NO_CELL);
}

static void test_hint_fades(void)
{
    g_autoptr(PuzzlePlay) play = player_start(TIMES);
    player_settle(play);
    puzzle_play_hint(play);
    static const struct {
        int wait, rest;
        double picture;
    } moments[] = {{10, 0, 0.25}, {30, 50, 1}, {50, 0, 1}, {20, 0, 0.75}};
    for (size_t i = 0; i < G_N_ELEMENTS(moments); i++) {
        player_wait(play, moments[i].wait);
        assert_stage(play, 0.8, moments[i].picture);
        g_assert_cmpint(puzzle_play_rest(play), ==, moments[i].rest);
    }
    puzzle_play_hint(play);
    assert_stage(play, 0.8, 0.75);
    assert_lasts(play, "hint", 140, "wait1");
}

static void test_hint_interrupts_every_state(void)
{
    g_autoptr(PuzzlePlay) play = player_start(TIMES);
    guint interrupted = 0;
    for (int round = 0; round < 100; round++) {
        player_wait(play, 35);
        if (play->cycle.state == PUZZLE_WAIT1 && !play->complete)
            player_solve(play);
        PuzzleCycle before = play->cycle;
        int move_spent = play->move_spent;
        puzzle_play_hint(play);
        player_wait(play, 60);
        assert_stage(play, 0.8, 1);
        assert_lasts(play, "hint", 110, puzzle_state_name(before.state));
        g_assert_cmpint(play->cycle.spent, ==, before.spent);
        g_assert_cmpint(play->move_spent, ==, move_spent);
        interrupted |= 1U << before.state;
    }
    guint instant = 1U << PUZZLE_INIT | 1U << PUZZLE_CHECK;
    g_assert_cmphex(interrupted | instant, ==, (1U << PUZZLE_HINT) - 1);
}

static void test_move_timing(void)
{
    g_autoptr(PuzzlePlay) play = player_start(TIMES "swp=0\nrot=4");
    player_settle(play);
    puzzle_play_click(play, 5);
    g_assert_cmpint(puzzle_play_rest(play), ==, 30);
    double progress = -1;
    player_wait(play, 30);
    g_assert_cmpint(puzzle_play_moving(play, &progress)->to, ==, 5);
    g_assert_cmpfloat(progress, ==, 0);
    player_wait(play, 90);
    puzzle_play_moving(play, &progress);
    g_assert_cmpfloat(progress, ==, 0.75);
    player_wait(play, 30);
    g_assert_null(puzzle_play_moving(play, &progress));
    g_assert_cmpint(puzzle_play_rest(play), ==, PUZZLE_FOREVER);
}

static void test_no_click_is_lost(void)
{
    g_autoptr(PuzzlePlay) hasty = player_start(TIMES "rot=4");
    g_autoptr(PuzzlePlay) patient = player_start(TIMES "rot=4");
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    player_wait(hasty, 150);
    puzzle_play_click(hasty, 0);
    assert_state(hasty, "mix");
    player_settle(patient);
    for (int click = 0; click < 200; click++) {
        int cell = g_rand_int_range(random, 0, 6);
        puzzle_play_click(hasty, cell);
        player_wait(hasty, 7);
        if (click == 100)
            puzzle_play_hint(hasty);
        puzzle_play_click(patient, cell);
        player_settle(patient);
    }
    gint64 last_click = hasty->now;
    player_settle(hasty);
    g_assert_cmpint(hasty->now - last_click, <, 1000);
    g_assert_cmpuint(hasty->moves->len, >=, 100);
    g_assert_cmpmem(hasty->shown.tiles, 12 * sizeof(PuzzleTile), patient->shown.tiles,
                    12 * sizeof(PuzzleTile));
}

static void test_undo(void)
{
    static const char *const albums[] = {"rot=4", "rot=2\nswp=0", "fif=1"};
    for (size_t i = 0; i < G_N_ELEMENTS(albums); i++) {
        g_autoptr(PuzzlePlay) play = player_start(albums[i]);
        player_settle(play);
        for (int click = 0; click < 100; click++)
            puzzle_play_click(play, click * click / 7 % 12);
        g_assert_cmpuint(play->moves->len, >, 3);
        while (puzzle_play_can_undo(play))
            puzzle_play_undo(play);
        player_settle(play);
        g_assert_cmpint(puzzle_play_score(play).moves, ==, 0);
        for (int cell = 0; cell < 12; cell++) {
            g_assert_cmpint(play->shown.tiles[cell].home, ==, play->start.tiles[cell].home);
            g_assert_cmpint(play->shown.tiles[cell].turns, ==, play->start.tiles[cell].turns);
        }
    }
}

static void test_clock(void)
{
    g_autoptr(PuzzlePlay) play = player_start(TIMES);
    player_wait(play, 5000);
    puzzle_play_click(play, 0);
    player_wait(play, 700);
    play->attended = FALSE;
    player_wait(play, 9000);
    play->attended = TRUE;
    player_wait(play, 50);
    player_solve(play);
    player_settle(play);
    g_assert_cmpint(puzzle_play_score(play).ms, ==, 750);
}

static void test_without_animation(void)
{
    g_autoptr(PuzzlePlay) play = player_start(TIMES);
    play->cycle.still = TRUE;
    assert_lasts(play, "beg", 100, "start");
    assert_lasts(play, "start", 300, "wait1");
    puzzle_play_hint(play);
    assert_stage(play, 0.8, 1);
    g_assert_cmpint(puzzle_play_rest(play), ==, 170);
}

static void finish_puzzle(PuzzlePlay *play)
{
    player_settle(play);
    player_solve(play);
    player_settle(play);
}

static void test_chain(void)
{
    g_autoptr(PuzzlePlay) play =
        player_start("[a]\nobj=c\npar=cols\nval=6\n[b]\n[c]\nobj=b\nst=beg\n"
                     "parObj=b\npar=rot\nval=2");
    player_settle(play);
    player_solve(play);
    gint64 moves = play->moves->len;
    player_wait(play, 1500);
    assert_state(play, "final");
    g_assert_cmpint(play->index, ==, 0);
    g_assert_cmpint(((PuzzleLevel *)play->album->pdata[2])->cols, ==, 6);

    player_settle(play);
    g_assert_cmpint(play->index, ==, 2);
    g_autoptr(GString) log = watch(play);
    player_set_up(play);
    player_settle(play);
    g_assert_cmpstr(log->str, ==, "init beg open start mix wait1 ");
    g_assert_cmpint(play->board.rules.cols, ==, 6);
    g_assert_cmpint(puzzle_play_total(play).moves, ==, moves);

    finish_puzzle(play);
    player_set_up(play);
    assert_state(play, "beg");
    g_assert_cmpint(play->board.rules.turn_step, ==, 2);
    finish_puzzle(play);
    g_assert_true(puzzle_play_is_over(play));
}

static void test_chain_into_each_state(void)
{
    static const char *const expected[PUZZLE_N_STATES] = {
        [PUZZLE_INIT] = "init beg open start mix wait1 ",
        [PUZZLE_BEG] = "beg open start mix wait1 ",
        [PUZZLE_OPEN] = "open start mix wait1 ",
        [PUZZLE_START] = "start mix wait1 ",
        [PUZZLE_MIX] = "mix wait1 ",
        [PUZZLE_WAIT1] = "wait1 ",
        [PUZZLE_CHECK] = "check wait1 ",
        [PUZZLE_FINAL] = "final close end ",
        [PUZZLE_CLOSE] = "close end ",
        [PUZZLE_END] = "end ",
        [PUZZLE_HINT] = "hint end ",
    };
    for (PuzzleState state = 0; state < PUZZLE_N_STATES; state++) {
        g_autofree char *text =
            g_strdup_printf("[a]\nobj=b\nst=%s\n[b]\nobj=a", puzzle_state_name(state));
        g_autoptr(PuzzlePlay) play = player_start(text);
        finish_puzzle(play);
        g_autoptr(GString) log = watch(play);
        player_set_up(play);
        player_wait(play, 10000);
        g_assert_cmpstr(log->str, ==, expected[state]);
        g_assert_cmpint(puzzle_play_is_over(play), ==, state >= PUZZLE_FINAL);
        g_assert_false(play->complete);
    }
}

static void test_puzzle_restarts_itself(void)
{
    g_autoptr(PuzzlePlay) play = player_start("[a]\nobj=a\npar=rows\nval=5");
    finish_puzzle(play);
    player_set_up(play);
    assert_state(play, "init");
    g_assert_cmpint(play->board.rules.rows, ==, 5);
    g_assert_cmpint(play->step, ==, 1);
}

static void test_adopt(void)
{
    g_autoptr(PuzzlePlay) play = player_start("g=1");
    g_autoptr(PuzzleAlbum) restyled = puzzle_album_read("g=0", NULL, NULL, NULL);
    g_autoptr(PuzzleAlbum) resized = puzzle_album_read("cols=5", NULL, NULL, NULL);
    player_settle(play);
    swap(play, 0, 1);
    g_assert_true(puzzle_play_adopt(play, restyled));
    g_assert_false(puzzle_play_adopt(play, resized));
    g_assert_false(play->cycle.level->grid);
    g_assert_cmpuint(play->moves->len, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/puzzle/play/life-cycle", test_life_cycle);
    g_test_add_func("/puzzle/play/hint-fades", test_hint_fades);
    g_test_add_func("/puzzle/play/hint-interrupts", test_hint_interrupts_every_state);
    g_test_add_func("/puzzle/play/move-timing", test_move_timing);
    g_test_add_func("/puzzle/play/no-click-is-lost", test_no_click_is_lost);
    g_test_add_func("/puzzle/play/undo", test_undo);
    g_test_add_func("/puzzle/play/clock", test_clock);
    g_test_add_func("/puzzle/play/without-animation", test_without_animation);
    g_test_add_func("/puzzle/play/chain", test_chain);
    g_test_add_func("/puzzle/play/chain-into-each-state", test_chain_into_each_state);
    g_test_add_func("/puzzle/play/restarts-itself", test_puzzle_restarts_itself);
    g_test_add_func("/puzzle/play/adopt", test_adopt);
    return g_test_run();
}
