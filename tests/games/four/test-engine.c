#include "plugin/games/four/engine/judgement.h"

static const char *const NAMES[] = {"Ann", "Ben"};

static gboolean is_open(const Grid *grid, guint column)
{
    return grid_height(grid, column) < FOUR_ROWS;
}

static gboolean wins_at_once(const Grid *grid, Player player, guint column)
{
    return is_open(grid, column) &&
           discs_in_line(grid->of[player] | disc_at(column, grid_height(grid, column)));
}

static void play(Position *position, guint column)
{
    position_apply(position, (Move)column, NULL, NULL);
}

/* Random moves, none of which wins. */
static Position random_position(GRand *rand, guint discs)
{
    Position position;
    position_start(&position, &four_rules, 0);
    while (position.moves < discs) {
        const Grid *grid = position_grid(&position);
        guint column = position_random_move(&position, g_rand_int(rand));
        if (!wins_at_once(grid, grid_turn(grid), column))
            play(&position, column);
        else if (g_rand_int_range(rand, 0, 8) == 0)
            position_start(&position, &four_rules, 0);
    }
    return position;
}

static gboolean has_quick_win(const Grid *grid)
{
    for (guint column = 0; column < FOUR_COLUMNS; column++) {
        if (wins_at_once(grid, PLAYER_A, column) || wins_at_once(grid, PLAYER_B, column))
            return TRUE;
    }
    return FALSE;
}

/* With none of the solver's tricks. */
static int plain_value(const Grid *grid, int floor, int ceiling)
{
    if (grid->count == FOUR_CELLS)
        return VALUE_DRAW;
    for (guint column = 0; column < FOUR_COLUMNS; column++) {
        if (wins_at_once(grid, grid_turn(grid), column))
            return VALUE_WIN;
    }
    for (guint column = 0; column < FOUR_COLUMNS && floor < ceiling; column++) {
        Grid next = *grid;
        if (!is_open(grid, column))
            continue;
        grid_drop(&next, column);
        int value = -plain_value(&next, -ceiling, -floor);
        floor = MAX(floor, value);
    }
    return floor;
}

static void test_agrees_with_a_plain_search(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(Solver) solver = solver_new(SOLVER_NO_LIMIT, NULL);
    guint seen[3] = {0};
    for (guint i = 0; i < 240; i++) {
        guint discs = 24 + i % 18;
        Position position = random_position(rand, discs);
        while (discs < 32 && has_quick_win(position_grid(&position)))
            position = random_position(rand, discs);
        Value value = solver_value(solver, position_grid(&position));
        g_assert_cmpint(value, ==, plain_value(position_grid(&position), VALUE_LOSS, VALUE_WIN));
        seen[value - VALUE_LOSS]++;
    }
    g_assert_cmpuint(MIN(seen[0], MIN(seen[1], seen[2])), >=, 10);
}

static void test_stops_when_told(void)
{
    g_autoptr(Solver) limited = solver_new(1000, NULL);
    g_assert_cmpint(solver_value(limited, &(Grid){0}), ==, VALUE_UNKNOWN);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(Solver) cancelled = solver_new(SOLVER_NO_LIMIT, cancellable);
    g_cancellable_cancel(cancellable);
    g_assert_cmpint(solver_value(cancelled, &(Grid){0}), ==, VALUE_UNKNOWN);
}

static void test_impossible_games(void)
{
    const char *const games[][2] = {
        {"448", "Move 3 is “8”, but the columns go from 1 to 7."},
        {"4é", "Move 2 is “é”, but the columns go from 1 to 7."},
        {"4444444", "Move 7 is in column 4, which is full."},
        {"12121212", "Move 8 comes after the game was won."},
    };
    Grid grid;
    for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(grid_parse(&grid, games[i][0], &error));
        g_assert_cmpstr(error->message, ==, games[i][1]);
    }
    g_assert_true(grid_parse(&grid, "4, 4 5\n", NULL));
    g_assert_cmpuint(grid.count, ==, 3);
}

static void test_expert_never_errs(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    g_autoptr(Solver) solver = solver_new(SOLVER_NO_LIMIT, NULL);
    for (guint game = 0; game < 6; game++) {
        Position position = random_position(rand, 12);
        while (has_quick_win(position_grid(&position)))
            position = random_position(rand, 12);
        while (!position.standing.is_over) {
            Value before = solver_value(solver, position_grid(&position));
            play(&position, four_rules.choose(&position, OPPONENT_EXPERT, rand));
            g_assert_cmpint(solver_value(solver, position_grid(&position)), ==, -before);
        }
    }
}

/* It takes a win, blocks one, and otherwise drops anywhere. */
static guint childs_move(const Position *position, GRand *rand)
{
    const Grid *grid = position_grid(position);
    for (guint i = 0; i < 2 * FOUR_COLUMNS; i++) {
        Player player = i < FOUR_COLUMNS ? grid_turn(grid) : player_other(grid_turn(grid));
        if (wins_at_once(grid, player, i % FOUR_COLUMNS))
            return i % FOUR_COLUMNS;
    }
    return position_random_move(position, g_rand_int(rand));
}

static guint count_childs_wins(OpponentLevel level)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    guint wins = 0;
    for (guint game = 0; game < 100; game++) {
        Player child = game % 2 ? PLAYER_A : PLAYER_B;
        Position position = random_position(rand, 0);
        while (!position.standing.is_over)
            play(&position, position.standing.turn == child
                                ? childs_move(&position, rand)
                                : four_rules.choose(&position, level, rand));
        wins += position.standing.leader == child;
    }
    g_test_message("The child wins %u of 100 against %s.", wins, opponent_level_name(level));
    return wins;
}

static void test_a_child_beats_easy(void)
{
    g_assert_cmpuint(count_childs_wins(OPPONENT_EASY), >, 50);
    g_assert_cmpuint(count_childs_wins(OPPONENT_MEDIUM), <, 25);
}

static char *review(const char *columns, Outcome outcome)
{
    g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, sizeof(Position));
    Position position;
    position_start(&position, &four_rules, 0);
    g_array_append_val(positions, position);
    for (; *columns; columns++) {
        play(&position, (guint)(*columns - '1'));
        g_array_append_val(positions, position);
    }
    Judgement judgement = judge_game(positions, &outcome, NULL);
    return judgement_describe(&judgement, positions, NAMES, PLAYER_NONE);
}

static void test_review_names_the_losing_move(void)
{
    const struct {
        const char *columns;
        Outcome outcome;
        const char *summary;
    } games[] = {
        {"54534355433644657",
         {.ending = ENDING_FIELD, .winner = PLAYER_A},
         "Ben lost the game with move 6, in column 3. Column 4 would have won."},
        {"44444433351117121",
         {.ending = ENDING_RESIGN, .winner = PLAYER_B},
         "Ann lost the game with move 17, in column 1. Column 2 would have won."},
        {"44444433351117121",
         {.ending = ENDING_CLAIM, .winner = PLAYER_A},
         "No move lost this game: it was not decided on the board."},
        {"121212212121343434434343565656656565777777",
         {.ending = ENDING_FIELD, .winner = PLAYER_NONE},
         "No move lost this game: on the board it was a draw."},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
        g_autofree char *summary = review(games[i].columns, games[i].outcome);
        g_assert_cmpstr(summary, ==, games[i].summary);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/four/solver/plain-search", test_agrees_with_a_plain_search);
    g_test_add_func("/four/solver/stops", test_stops_when_told);
    g_test_add_func("/four/solver/impossible-games", test_impossible_games);
    g_test_add_func("/four/computer/expert", test_expert_never_errs);
    g_test_add_func("/four/computer/easy", test_a_child_beats_easy);
    g_test_add_func("/four/review/losing-move", test_review_names_the_losing_move);
    return g_test_run();
}
