#include "tests/games/puzzle/drawing.h"

static const PuzzleRules swapping = {.cols = 3, .rows = 2, .swap = TRUE};
static const PuzzleRules turning = {.cols = 3, .rows = 2, .turn_step = 1};
static const PuzzleRules both = {.cols = 3, .rows = 2, .swap = TRUE, .turn_step = 2};
static const PuzzleRules sliding = {.cols = 3, .rows = 2, .fifteen = TRUE};

typedef struct {
    PuzzleBoard board;
    int marked;
} Table;

static Table table_new(const PuzzleRules *rules)
{
    Table table = {.marked = PUZZLE_NO_CELL};
    puzzle_board_init(&table.board, rules);
    return table;
}

/* The board afterwards: each tile's home, a ' for each quarter turn, and * if it is marked. */
static void click(Table *table, int clicked, const char *expected)
{
    PuzzleMove move;
    if (puzzle_board_click(&table->board, clicked, &table->marked, &move))
        puzzle_board_apply(&table->board, &move);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int cell = 0; cell < puzzle_rules_cells(&table->board.rules); cell++)
        g_string_append_printf(text, "%d%.*s%s", table->board.tiles[cell].home,
                               table->board.tiles[cell].turns, "'''",
                               cell == table->marked ? "*" : "");
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_clicks(void)
{
    Table table = table_new(&turning);
    click(&table, 1, "01'2345");
    click(&table, 1, "01''2345");
    click(&table, 1, "01'''2345");
    click(&table, 1, "012345");

    table = table_new(&swapping);
    click(&table, 1, "01*2345");
    click(&table, 1, "012345");
    click(&table, 1, "01*2345");
    click(&table, 6, "01*2345");
    click(&table, 5, "052341");

    table = table_new(&both);
    click(&table, 0, "0*12345");
    click(&table, 0, "0''*12345");
    click(&table, 4, "41230''5");

    table = table_new(&sliding);
    g_assert_cmpint(puzzle_board_gap(&table.board), ==, 3);
    click(&table, 3, "012345");
    click(&table, 2, "012345"); /* next in number, but at the far end of another row */
    click(&table, 1, "012345");
    click(&table, 5, "012345"); /* in the gap's row, but not beside it */
    click(&table, 4, "012435");
    click(&table, 1, "032415");
}

static void test_fifteen_overrides(void)
{
    PuzzleLevel level = {.cols = 3, .rows = 2, .angles = 4, .swap = TRUE, .fifteen = TRUE};
    PuzzleRules rules = puzzle_rules_of(&level);
    g_assert_true(puzzle_rules_equal(&rules, &sliding));
    const int steps[] = {[0] = 0, [1] = 0, [2] = 2, [4] = 1};
    level.fifteen = FALSE;
    for (level.angles = 0; level.angles <= 4; level.angles += level.angles == 2 ? 2 : 1)
        g_assert_cmpint(puzzle_rules_of(&level).turn_step, ==, steps[level.angles]);
}

static gpointer encode(const PuzzleBoard *board)
{
    guint code = 0;
    for (int cell = 0; cell < puzzle_rules_cells(&board->rules); cell++)
        code = code * 10 + board->tiles[cell].home;
    return GUINT_TO_POINTER(code);
}

/* Every position that clicks lead to. */
static GHashTable *explore(const PuzzleRules *rules)
{
    GHashTable *seen = g_hash_table_new(NULL, NULL);
    GQueue queue = G_QUEUE_INIT;
    Table table = table_new(rules);
    g_queue_push_tail(&queue, g_memdup2(&table.board, sizeof table.board));
    while (queue.length) {
        g_autofree PuzzleBoard *board = g_queue_pop_head(&queue);
        g_assert_true(puzzle_board_is_solvable(board));
        for (int cell = 0; cell < puzzle_rules_cells(rules); cell++) {
            PuzzleMove move;
            if (!puzzle_board_click(board, cell, &table.marked, &move))
                continue;
            PuzzleBoard next = *board;
            puzzle_board_apply(&next, &move);
            if (g_hash_table_add(seen, encode(&next)))
                g_queue_push_tail(&queue, g_memdup2(&next, sizeof next));
        }
    }
    return seen;
}

static void test_small_shuffles_are_reachable(void)
{
    static const int sizes[][3] = {{2, 2, 12}, {3, 2, 360}, {2, 3, 360}, {4, 2, 20160}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        PuzzleBoard board = {.rules = {.cols = sizes[i][0], .rows = sizes[i][1], .fifteen = TRUE}};
        g_autoptr(GHashTable) reachable = explore(&board.rules);
        g_assert_cmpuint(g_hash_table_size(reachable), ==, sizes[i][2]);
        for (int round = 0; round < 500; round++) {
            puzzle_board_scatter(&board, random);
            g_assert_true(g_hash_table_contains(reachable, encode(&board)));
            puzzle_board_apply(&board, &(PuzzleMove){.from = 0, .to = 1});
            g_assert_false(puzzle_board_is_solvable(&board));
        }
    }
}

/* The textbook rule, which shares nothing with the game's own. */
static gboolean inversions_allow(const PuzzleBoard *board)
{
    const PuzzleRules *rules = &board->rules;
    int cells = rules->cols * rules->rows, missing = cells - rules->cols, count = 0;
    for (int i = 0; i < cells; i++) {
        int tile = board->tiles[i].home;
        if (tile == missing && rules->cols % 2 == 0)
            count += rules->rows - 1 - i / rules->cols;
        for (int j = i + 1; j < cells && tile != missing; j++)
            count += board->tiles[j].home != missing && board->tiles[j].home < tile;
    }
    return count % 2 == 0;
}

static void check_shuffle(const PuzzleRules *rules, GRand *random)
{
    g_autoptr(PuzzleLikeness) likeness = drawing_looks(rules, NULL);
    PuzzleBoard board;
    g_assert_true(puzzle_likeness_shuffle(likeness, random, &board, NULL));
    int moved = 0;
    for (int cell = 0; cell < puzzle_rules_cells(rules); cell++)
        moved += board.tiles[cell].home != cell || board.tiles[cell].turns;
    g_assert_cmpint(moved, >, 0);
    g_assert_cmpint(puzzle_likeness_count_wrong(likeness, &board), ==, moved);
    g_assert_true(puzzle_board_is_solvable(&board));
    g_assert_true(!rules->fifteen || inversions_allow(&board));
}

static void test_every_size(void)
{
    const PuzzleRules *others[] = {&swapping, &turning, &both};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int cols = PUZZLE_MIN_SIDE; cols <= PUZZLE_MAX_SIDE; cols++) {
        for (int rows = PUZZLE_MIN_SIDE; rows <= PUZZLE_MAX_SIDE; rows++) {
            PuzzleBoard board = {.rules = {.cols = cols, .rows = rows, .fifteen = TRUE}};
            for (int round = 0; round < 4; round++) {
                puzzle_board_scatter(&board, random);
                g_assert_true(inversions_allow(&board));
            }
            if (cols != rows && cols + rows != PUZZLE_MIN_SIDE + PUZZLE_MAX_SIDE)
                continue;
            check_shuffle(&board.rules, random);
            PuzzleRules rules = *others[cols % 3];
            rules.cols = cols;
            rules.rows = rows;
            check_shuffle(&rules, random);
        }
    }
}

static void test_look_alikes(void)
{
    const PuzzleRules rules = {.cols = 3, .rows = 2, .swap = TRUE, .turn_step = 1};
    g_autoptr(PuzzleLikeness) likeness = drawing_looks(&rules, "AABc=c");
    g_assert_true(puzzle_likeness_fit(likeness, (PuzzleTile){.home = 0}, 1));
    g_assert_false(puzzle_likeness_fit(likeness, (PuzzleTile){.home = 0}, 2));
    for (guint8 turns = 1; turns < 4; turns++) {
        g_assert_false(puzzle_likeness_fit(likeness, (PuzzleTile){0, turns}, 0));
        g_assert_true(puzzle_likeness_fit(likeness, (PuzzleTile){3, turns}, 5));
        g_assert_cmpint(puzzle_likeness_fit(likeness, (PuzzleTile){4, turns}, 4), ==, turns == 2);
    }
    g_autoptr(PuzzleLikeness) with_gap = drawing_looks(&sliding, "abbaaa");
    g_assert_true(puzzle_likeness_fit(with_gap, (PuzzleTile){.home = 4}, 0));
    g_assert_false(puzzle_likeness_fit(with_gap, (PuzzleTile){.home = 3}, 0));
}

static void test_turn_is_clockwise(void)
{
    /* The left cell is bright at its top left, the next one at its top right. */
    guint8 bytes[4][4][3] = {[0][0] = {255}, [0][3] = {255}};
    const PuzzleRules rules = {.cols = 2, .rows = 2, .swap = TRUE, .turn_step = 1};
    g_autoptr(PuzzleLikeness) likeness =
        puzzle_likeness_new(&(PuzzlePixels){**bytes, 4, 4, 12}, &rules);
    g_assert_true(puzzle_likeness_fit(likeness, (PuzzleTile){0, 1}, 1));
    g_assert_false(puzzle_likeness_fit(likeness, (PuzzleTile){0, 3}, 1));
}

static void test_plain_pictures(void)
{
    static const struct {
        const PuzzleRules *rules;
        const char *plain, *just_enough;
    } cases[] = {
        {&swapping, "AAAAAA", "aaaaab"},
        {&turning, "abcdef", "abcde="},
        {&both, "======", "=====a"},
        {&sliding, "aaabaa", "aaaaab"},
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PuzzleLikeness) plain = drawing_looks(cases[i].rules, cases[i].plain);
        g_autoptr(PuzzleLikeness) enough = drawing_looks(cases[i].rules, cases[i].just_enough);
        g_autoptr(GError) error = NULL;
        PuzzleBoard board;
        g_assert_false(puzzle_likeness_shuffle(plain, random, &board, &error));
        g_assert_error(error, PUZZLE_ERROR, PUZZLE_ERROR_TOO_PLAIN);
        for (int round = 0; round < 200; round++) {
            g_assert_true(puzzle_likeness_shuffle(enough, random, &board, NULL));
            g_assert_cmpint(puzzle_likeness_count_wrong(enough, &board), >, 0);
        }
    }
}

static void test_crop(void)
{
    PuzzleArea area = puzzle_likeness_crop(&turning, 900, 300);
    g_assert_cmpmem(&area, sizeof area, (&(PuzzleArea){225, 0, 450, 300}), sizeof area);
    area = puzzle_likeness_crop(&turning, 300, 900);
    g_assert_cmpmem(&area, sizeof area, (&(PuzzleArea){0, 350, 300, 200}), sizeof area);
    area = puzzle_likeness_crop(&both, 900, 300);
    g_assert_cmpmem(&area, sizeof area, (&(PuzzleArea){0, 0, 900, 300}), sizeof area);
    g_assert_cmpfloat(puzzle_likeness_crop(&swapping, 2000, 10).width, ==, 60);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/puzzle/board/clicks", test_clicks);
    g_test_add_func("/puzzle/board/fifteen-overrides", test_fifteen_overrides);
    g_test_add_func("/puzzle/shuffle/reachable", test_small_shuffles_are_reachable);
    g_test_add_func("/puzzle/shuffle/every-size", test_every_size);
    g_test_add_func("/puzzle/looks/alike", test_look_alikes);
    g_test_add_func("/puzzle/looks/clockwise", test_turn_is_clockwise);
    g_test_add_func("/puzzle/looks/plain", test_plain_pictures);
    g_test_add_func("/puzzle/looks/crop", test_crop);
    return g_test_run();
}
