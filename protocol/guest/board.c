#include "protocol/guest/board.h"

#include <string.h>

#define ROW_LABEL_COLUMNS 2
#define COLUMNS_IN_GROUP 4

void guest_board_free(GuestBoard *board)
{
    g_free(board->labels[PLAYER_A]);
    g_free(board->labels[PLAYER_B]);
    g_free(board->news);
    g_free(board->status);
    g_free(board);
}

/* The reader keeps their sign from game to game. */
static char sign_of(const GuestBoard *board, Player player)
{
    return player == (board->reader == PLAYER_B ? PLAYER_B : PLAYER_A) ? 'x' : 'o';
}

static char cell_sign(const GuestBoard *board, guint cell)
{
    guint8 content = board->field.cells[cell];
    if (content == CELL_CLOSED)
        return board->unfound.mine[cell] ? '*' : '.';
    if (cell_is_number(content))
        return " 12345678"[content];
    char sign = sign_of(board, content == CELL_MINE_A ? PLAYER_A : PLAYER_B);
    if (board->marked[cell])
        return g_ascii_toupper(sign);
    return sign;
}

/* A field too wide for a space before every cell gets one before every fourth. */
static void append_cell(GString *text, const Field *field, guint column, char sign)
{
    gboolean is_spaced = ROW_LABEL_COLUMNS + 2 * field->shape.columns <= GUEST_BOARD_COLUMNS;
    if (is_spaced || column % COLUMNS_IN_GROUP == 0)
        g_string_append_c(text, ' ');
    g_string_append_c(text, sign);
}

/* The letters go below, since some clients number a block's lines. */
static void append_field(GString *text, const GuestBoard *board)
{
    const Field *field = &board->field;
    for (guint row = 0; row < field->shape.rows; row++) {
        g_string_append_printf(text, "%*u", ROW_LABEL_COLUMNS, row + 1);
        for (guint column = 0; column < field->shape.columns; column++)
            append_cell(text, field, column, cell_sign(board, row * field->shape.columns + column));
        g_string_append_c(text, '\n');
    }
    g_string_append_printf(text, "%*s", ROW_LABEL_COLUMNS, "");
    for (guint column = 0; column < field->shape.columns; column++)
        append_cell(text, field, column, (char)('A' + column));
    g_string_append_c(text, '\n');
}

/* A name must not open or close a fence, nor show as an entity where an encryption plugin passes
 * markup on. */
char *guest_make_plain(char *text)
{
    return text ? g_strdelimit(text, "`<>&", '_') : NULL;
}

/* Breaks at spaces where it can. */
static void append_wrapped(GString *text, const char *sentence)
{
    g_autofree char *plain = guest_make_plain(g_strdup(sentence));
    for (const char *line = plain; *line; line += *line == ' ') {
        const char *end = line;
        const char *last_space = NULL;
        for (guint width = 0; *end; end = g_utf8_next_char(end)) {
            last_space = *end == ' ' ? end : last_space;
            width += g_unichar_iswide(g_utf8_get_char(end)) ? 2 : 1;
            if (width > GUEST_BOARD_COLUMNS)
                break;
        }
        end = *end && last_space ? last_space : end;
        g_string_append_len(text, line, end - line);
        g_string_append_c(text, '\n');
        line = end;
    }
}

char *guest_board_to_text(const GuestBoard *board)
{
    GString *text = g_string_new("```\n");
    append_field(text, board);
    g_string_append_c(text, '\n');
    Player player = board->reader == PLAYER_B ? PLAYER_B : PLAYER_A;
    for (int i = 0; i < 2; i++, player = player_other(player)) {
        g_autofree char *score = g_strdup_printf("%c %s: %u", sign_of(board, player),
                                                 board->labels[player], board->field.score[player]);
        append_wrapped(text, score);
    }
    append_wrapped(text, board->news);
    return g_string_free(g_string_append(text, "```"), FALSE);
}
