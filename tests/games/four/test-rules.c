/* Four in a Row, through its table of rules. Games are written as the columns that players type. */
#include <string.h>

#include "plugin/games/four/rules/grid.h"
#include "protocol/game/board.h"
#include "protocol/game/record.h"

#define RANDOM_GAMES 2000
#define ALL_BUT_ONE_OF_A_DRAW "12121221212134343443434356565665656577777"

static Position after(const char *columns)
{
    Position position;
    position_start(&position, &four_rules, 0);
    for (const char *column = columns; *column; column++) {
        g_assert_true(position_allows(&position, *column - '1'));
        position_apply(&position, (Move)(*column - '1'), NULL, &(Seed){0});
    }
    return position;
}

static void test_four_win(void)
{
    static const struct {
        const char *columns;
        Player winner;
    } games[] = {
        {"1122334", PLAYER_A},     {"4455776", PLAYER_A},     {"17271727", PLAYER_B},
        {"12233434474", PLAYER_A}, {"76655454414", PLAYER_A},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
        Position position = after(games[i].columns);
        g_assert_true(position.standing.is_over);
        g_assert_cmpint(position.standing.leader, ==, games[i].winner);
        g_assert_cmpuint(position.standing.score[PLAYER_A], ==, games[i].winner == PLAYER_A);
        g_assert_cmpuint(position.standing.score[PLAYER_B], ==, games[i].winner == PLAYER_B);
        g_assert_false(position_allows(&position, 1));
    }
}

static void test_full_board_is_drawn(void)
{
    g_assert_false(after(ALL_BUT_ONE_OF_A_DRAW).standing.is_over);
    GameStanding standing = after(ALL_BUT_ONE_OF_A_DRAW "7").standing;
    g_assert_true(standing.is_over);
    g_assert_cmpint(standing.leader, ==, PLAYER_NONE);
    g_assert_cmpuint(standing.score[PLAYER_A] + standing.score[PLAYER_B], ==, 0);
}

/* The rules again, by counting cells. */
typedef struct {
    Player owner[FOUR_COLUMNS][FOUR_ROWS];
    int height[FOUR_COLUMNS];
} Model;

static int run_length(const Model *model, int column, int across, int up)
{
    int row = model->height[column] - 1;
    int length = 0;
    for (int x = column + across, y = row + up;
         x >= 0 && x < FOUR_COLUMNS && y >= 0 && y < model->height[x] &&
         model->owner[x][y] == model->owner[column][row];
         x += across, y += up)
        length++;
    return length;
}

static gboolean drop_wins(Model *model, int column, Player player)
{
    model->owner[column][model->height[column]++] = player;
    gboolean wins = run_length(model, column, 0, -1) >= 3;
    for (int up = -1; up <= 1; up++)
        wins |= run_length(model, column, 1, up) + run_length(model, column, -1, -up) >= 3;
    return wins;
}

static void test_random_games_agree_with_counting(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    for (int game = 0; game < RANDOM_GAMES; game++) {
        Model model = {0};
        Position position = after("");
        while (!position.standing.is_over) {
            Player mover = position.moves % 2 == 0 ? PLAYER_A : PLAYER_B;
            g_assert_cmpint(position.standing.turn, ==, mover);
            for (guint column = 0; column <= FOUR_COLUMNS; column++)
                g_assert_cmpint(position_allows(&position, column), ==,
                                column < FOUR_COLUMNS && model.height[column] < FOUR_ROWS);
            Move move = position_random_move(&position, g_rand_int(rand));
            position_apply(&position, move, NULL, &(Seed){0});
            gboolean wins = drop_wins(&model, move, mover);
            g_assert_cmpint(position.standing.leader, ==, wins ? mover : PLAYER_NONE);
            g_assert_cmpint(position.standing.is_over, ==,
                            wins || position.moves == (guint)FOUR_CELLS);
        }
    }
}

static void test_typed_moves(void)
{
    static const struct {
        const char *text;
        MoveReading reading;
        const char *why;
    } lines[] = {
        {"7", READ_MOVE, NULL},
        {"0", READ_MISTAKE, "There is no column 0: they go from 1 to 7."},
        {"8", READ_MISTAKE, "There is no column 8: they go from 1 to 7."},
        {"2", READ_MISTAKE, "Column 2 is full. Choose another."},
        {"", READ_NOTHING, NULL},
        {"c7", READ_NOTHING, NULL},
        {"5 minutes", READ_NOTHING, NULL},
    };
    Position position = after("222222");
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        const char *text = lines[i].text;
        g_autofree char *why = NULL;
        Move move = 0;
        g_assert_cmpint(four_rules.read_move(&position, &text, &move, &why), ==, lines[i].reading);
        g_assert_cmpstr(why, ==, lines[i].why);
        if (lines[i].reading == READ_MOVE)
            g_assert_cmpuint(move, ==, 6);
    }
}

static void test_board_shows_the_winning_line(void)
{
    g_autofree Playthrough *game = g_new0(Playthrough, 1);
    game->position = after("1122334");
    BoardRequest request = {
        .names = {"Ann", "Ben"}, .reader = PLAYER_B, .is_over = TRUE, .winner = PLAYER_A};
    g_autoptr(Board) board = board_describe(game, &request);
    const guint corner = (FOUR_ROWS - 1) * FOUR_COLUMNS;
    for (guint cell = 0; cell < (guint)FOUR_CELLS; cell++) {
        g_assert_cmpint(board->cells[cell].is_winning, ==, cell >= corner && cell < corner + 4);
        g_assert_cmpint(board->cells[cell].is_marked, ==, cell == corner + 3);
        g_assert_cmpint(board->cells[cell].move, ==, NO_MOVE);
    }
    g_assert_cmpstr(board->cells[0].name, ==, "Column 1, row 6, empty");
    g_assert_cmpstr(board->cells[corner - FOUR_COLUMNS].name, ==, "Column 1, row 2, Ben");
    g_assert_cmpstr(board->news, ==, "Ann played column 4.");
}

static void test_computer_wins_and_blocks(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    Position can_win = after("171717");
    Position must_block = after("17171");
    Position has_no_choice = after(ALL_BUT_ONE_OF_A_DRAW);
    for (OpponentLevel level = 0; level < OPPONENT_LEVELS; level++) {
        g_assert_cmpuint(four_rules.choose(&can_win, level, rand), ==, 0);
        g_assert_cmpuint(four_rules.choose(&has_no_choice, level, rand), ==, 6);
        if (level > OPPONENT_EASY)
            g_assert_cmpuint(four_rules.choose(&must_block, level, rand), ==, 0);
    }
}

static void test_version_3_record(void)
{
    g_autofree char *sample = NULL;
    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "data", "record-v3.duel", NULL), &sample, NULL, NULL));
    g_autoptr(Record) record = record_parse(sample, strlen(sample), NULL);
    g_assert_true(record->rules == &four_rules);
    g_autoptr(GArray) positions = record_replay(record, NULL);
    GameStanding end = g_array_index(positions, Position, record->count).standing;
    g_assert_true(end.is_over);
    g_assert_cmpint(end.leader, ==, record->outcome.winner);
    g_autofree char *text = record_to_text(record);
    g_assert_cmpstr(text, ==, sample);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/four/win", test_four_win);
    g_test_add_func("/four/draw", test_full_board_is_drawn);
    g_test_add_func("/four/random-games", test_random_games_agree_with_counting);
    g_test_add_func("/four/typed-moves", test_typed_moves);
    g_test_add_func("/four/board", test_board_shows_the_winning_line);
    g_test_add_func("/four/computer", test_computer_wins_and_blocks);
    g_test_add_func("/four/record-version-3", test_version_3_record);
    return g_test_run();
}
