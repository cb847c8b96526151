/* The table of Four in a Row. A move is a column, from 0. */
#include <glib/gi18n-lib.h>

#include "plugin/games/four/engine/opponent.h"
#include "plugin/games/four/rules/words.h"
#include "protocol/game/board.h"

static void start(Position *position)
{
    *(Grid *)position->state.bytes = (Grid){0};
}

static GameStanding standing(const Position *position)
{
    const Grid *grid = position_grid(position);
    Player winner = grid_winner(grid);
    return (GameStanding){.turn = grid_turn(grid),
                          .is_over = winner != PLAYER_NONE || grid->count == FOUR_CELLS,
                          .leader = winner,
                          .score = {winner == PLAYER_A, winner == PLAYER_B}};
}

static gboolean is_legal(const Position *position, Move column)
{
    return grid_height(position_grid(position), column) < FOUR_ROWS;
}

static void apply(Position *position, Move column, const void *prepared, const Seed *seed)
{
    grid_drop((Grid *)position->state.bytes, column);
}

static MoveReading read_move(const Position *position, const char **text, Move *move, char **why)
{
    int column = g_ascii_digit_value(**text);
    if (column < 0 || (*text)[1] != '\0')
        return READ_NOTHING;
    ++*text;
    *move = (Move)(column - 1);
    if (column < 1 || column > FOUR_COLUMNS)
        *why = g_strdup_printf(_("There is no column %d: they go from 1 to 7."), column);
    else if (!is_legal(position, *move))
        *why = g_strdup_printf(_("Column %d is full. Choose another."), column);
    else
        return READ_MOVE;
    return READ_MISTAKE;
}

static void describe_cell(const Position *position, guint column, guint row, Board *board)
{
    const Grid *grid = position_grid(position);
    BoardCell *cell = &board->cells[(FOUR_ROWS - 1 - row) * FOUR_COLUMNS + column];
    Discs disc = disc_at(column, row);
    cell->move = !board->is_over && is_legal(position, (Move)column) ? (int)column : NO_MOVE;
    cell->name = four_name_cell(grid, column, row, (const char *const *)board->names);
    if (row >= grid_height(grid, column)) {
        cell->look = LOOK_HOLE;
        return;
    }
    cell->look = LOOK_DISC;
    cell->owner = grid_owner(grid, disc);
    cell->is_marked = (int)column == position->last_move && row + 1 == grid_height(grid, column);
    cell->is_winning = (discs_in_line(grid->of[cell->owner]) & disc) != 0;
}

static void describe(const Playthrough *game, guint since, Board *board)
{
    const Position *position = &game->position;
    board_set_size(board, FOUR_COLUMNS, FOUR_ROWS);
    board->column_labels = LABELS_NUMBERS;
    board->piece = LOOK_DISC;
    for (guint cell = 0; cell < FOUR_CELLS; cell++)
        describe_cell(position, cell % FOUR_COLUMNS, cell / FOUR_COLUMNS, board);
    board->news =
        position->moves == 0
            ? four_describe_goal(position)
            : four_describe_move(position, (const char *const *)board->names, board->reader);
}

static char *explain(const Position *position)
{
    return g_strdup(
        _("Take turns to drop a disc into a column. Four of yours in a line win: across, "
          "up or diagonally. A full board is a draw."));
}

static const Variant variants[] = {{
    .name = "standard",
    .title = NC_("field", "Standard"),
    .description = N_("Seven columns"),
    .move_limit = FOUR_COLUMNS,
}};

const Rules four_rules = {
    .id = "four",
    .title = N_("Four in a Row"),
    .pitch = N_("Four in a Row"),
    .play_word = NC_("guest types", "play four"),
    .move_hint = N_("send a column, from 1 to 7"),
    .move_help = N_("Send the number of a column, from 1 to 7."),
    .variants = variants,
    .variant_count = G_N_ELEMENTS(variants),
    .move_size = 1,
    .start = start,
    .standing = standing,
    .is_legal = is_legal,
    .apply = apply,
    .read_move = read_move,
    .describe = describe,
    .explain = explain,
    .choose = four_choose,
    .takes_draw = four_takes_draw,
};
