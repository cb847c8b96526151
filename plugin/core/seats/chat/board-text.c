#include "plugin/core/seats/chat/board-text.h"

#include <glib/gi18n-lib.h>

#define ROW_LABEL_COLUMNS 2
#define COLUMNS_IN_GROUP 4

/* The reader keeps their sign from game to game. */
static char sign_of(const Board *board, Player player)
{
    return player == (board->reader == PLAYER_B ? PLAYER_B : PLAYER_A) ? 'x' : 'o';
}

static char cell_sign(const Board *board, const BoardCell *cell)
{
    if (cell->look == LOOK_NUMBER)
        return cell->value ? (char)('0' + cell->value) : ' ';
    if (cell->owner == PLAYER_NONE)
        return cell->look == LOOK_MISSED ? '*' : '.';
    char sign = sign_of(board, cell->owner);
    return cell->is_marked || cell->is_winning ? g_ascii_toupper(sign) : sign;
}

/* A board too wide for a space before every cell gets one before every fourth. */
static void append_cell(GString *text, const Board *board, guint column, char sign)
{
    gboolean is_spaced = ROW_LABEL_COLUMNS + 2 * board->columns <= GUEST_BOARD_COLUMNS;
    if (is_spaced || column % COLUMNS_IN_GROUP == 0)
        g_string_append_c(text, ' ');
    g_string_append_c(text, sign);
}

/* The columns are named below, since some clients number a block's lines. */
static void append_cells(GString *text, const Board *board)
{
    for (guint row = 0; row < board->rows; row++) {
        g_autofree char *label = board_label(board->row_labels, row);
        g_string_append_printf(text, "%*s", ROW_LABEL_COLUMNS, label);
        for (guint column = 0; column < board->columns; column++)
            append_cell(text, board, column,
                        cell_sign(board, &board->cells[row * board->columns + column]));
        g_string_append_c(text, '\n');
    }
    g_string_append_printf(text, "%*s", ROW_LABEL_COLUMNS, "");
    for (guint column = 0; column < board->columns; column++) {
        g_autofree char *label = board_label(board->column_labels, column);
        append_cell(text, board, column, *label ? *label : ' ');
    }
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

char *board_to_text(const Board *board)
{
    GString *text = g_string_new("```\n");
    append_cells(text, board);
    g_string_append_c(text, '\n');
    Player player = board->reader == PLAYER_B ? PLAYER_B : PLAYER_A;
    for (int i = 0; i < 2; i++, player = player_other(player)) {
        const char *name = player == board->reader ? C_("score", "You") : board->names[player];
        char sign = sign_of(board, player);
        g_autofree char *score =
            board->has_points ? g_strdup_printf("%c %s: %u", sign, name, board->score[player])
                              : g_strdup_printf("%c %s", sign, name);
        append_wrapped(text, score);
    }
    append_wrapped(text, board->news);
    return g_string_free(g_string_append(text, "```"), FALSE);
}
