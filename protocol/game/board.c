#include "protocol/game/board.h"

Board *board_describe(const Playthrough *game, const BoardRequest *request)
{
    const Position *position = &game->position;
    Board *board = g_new(Board, 1);
    *board = (Board){
        .names = {g_strdup(request->names[PLAYER_A]), g_strdup(request->names[PLAYER_B])},
        .reader = request->reader,
        .is_over = request->is_over,
        .ahead = request->is_over ? request->winner : position->standing.turn,
        .has_points = position->rules->has_points,
        .score = {position->standing.score[PLAYER_A], position->standing.score[PLAYER_B]},
        .status = g_strdup(request->status),
    };
    position->rules->describe(game, request->since, board);
    return board;
}

void board_free(Board *board)
{
    for (guint cell = 0; cell < board->columns * board->rows; cell++)
        g_free(board->cells[cell].name);
    g_free(board->cells);
    g_free(board->names[PLAYER_A]);
    g_free(board->names[PLAYER_B]);
    g_free(board->news);
    g_free(board->status);
    g_free(board);
}

void board_set_size(Board *board, guint columns, guint rows)
{
    board->columns = columns;
    board->rows = rows;
    board->cells = g_new(BoardCell, (gsize)columns * rows);
    for (guint cell = 0; cell < columns * rows; cell++)
        board->cells[cell] = (BoardCell){.owner = PLAYER_NONE, .move = NO_MOVE};
}

Player board_first_player(const Board *board)
{
    return board->reader == PLAYER_B ? PLAYER_B : PLAYER_A;
}

PegPaint board_peg_paint(guint digit)
{
    enum {
        WHITE = 0xffffff,
        BLACK = 0x1a1a1e
    };
    static const PegPaint paints[BOARD_PEG_COLOURS] = {
        {0xde2a33, WHITE}, {0xff9024, BLACK}, {0xf9de46, BLACK}, {0x23964f, WHITE},
        {0x62d9e3, BLACK}, {0x2268e0, WHITE}, {0x9442b8, WHITE}, {0xfbaed2, BLACK},
    };
    return paints[digit - 1];
}

char *board_label(Labels labels, guint index)
{
    if (labels == LABELS_LETTERS)
        return g_strdup_printf("%c", (int)('A' + index));
    return labels == LABELS_NUMBERS ? g_strdup_printf("%u", index + 1) : g_strdup("");
}
