#include "plugin/core/seats/chat/dialogue/board-text.h"

#include <glib/gi18n-lib.h>

#define ROW_LABEL_COLUMNS 2
#define COLUMNS_IN_GROUP 4
#define BLACK_MARK '#'
#define GREY_MARK '+'
#define HALF_COLUMNS ((GUEST_BOARD_COLUMNS - ROW_LABEL_COLUMNS) / 2 - 2)

static char sign_of(const Board *board, Player player)
{
    return player == board_first_player(board) ? 'x' : 'o';
}

static char cell_sign(const Board *board, const BoardCell *cell)
{
    if (cell->look == LOOK_NUMBER || cell->look == LOOK_PEG || cell->look == LOOK_NOTHING)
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

static const char *name_of(const Board *board, Player player)
{
    return player == board->reader ? C_("score", "You") : board->names[player];
}

/* The left half is cut or filled to its width, so that the right halves line up. */
static void append_halves(GString *text, const char *label, const char *left, const char *right)
{
    g_string_append_printf(text, "%*s ", ROW_LABEL_COLUMNS, label);
    const char *halves[] = {left, right};
    for (int half = 0; half < 2; half++) {
        int width = 0;
        for (const char *at = halves[half]; at && *at; at = g_utf8_next_char(at)) {
            gunichar letter = g_utf8_get_char(at);
            int needed = g_unichar_iswide(letter) ? 2 : !g_unichar_iszerowidth(letter);
            if (width + needed >= HALF_COLUMNS)
                break;
            width += needed;
            g_string_append_unichar(text, letter);
        }
        g_string_append_printf(text, "%*s", half == 0 ? HALF_COLUMNS - width : 0, "");
    }
    g_string_append_c(text, '\n');
}

/* Pegs stand together, as they are typed. */
static char *half_row_text(const Board *board, const BoardCell *cells)
{
    GString *text = g_string_new(NULL);
    for (const BoardCell *cell = cells; cell < cells + board->columns / 2; cell++) {
        gboolean has_marks = cell->look == LOOK_MARKS;
        g_string_append_c(text, has_marks ? ' ' : cell_sign(board, cell));
        for (int mark = 0; has_marks && mark < BOARD_MARKS; mark++)
            g_string_append_c(text, mark < cell->value                ? BLACK_MARK
                                    : mark < cell->value + cell->grey ? GREY_MARK
                                                                      : '-');
    }
    return g_strchomp(g_string_free(text, FALSE));
}

static gboolean is_blank_from(const Board *board, guint row)
{
    for (guint cell = row * board->columns; cell < board->rows * board->columns; cell++) {
        if (board->cells[cell].look != LOOK_HOLE && board->cells[cell].look != LOOK_NOTHING)
            return FALSE;
    }
    return TRUE;
}

/* Each half stands under its player's name. Rows that nobody has reached are left out. */
static void append_split_cells(GString *text, const Board *board)
{
    Player first = board_first_player(board);
    g_autofree char *left_name = guest_make_plain(g_strdup(name_of(board, first)));
    g_autofree char *right_name = guest_make_plain(g_strdup(name_of(board, player_other(first))));
    append_halves(text, "", left_name, right_name);
    for (guint row = 0; row == 0 || !is_blank_from(board, row); row++) {
        const BoardCell *cells = &board->cells[(gsize)row * board->columns];
        g_autofree char *label = board_label(board->row_labels, row);
        g_autofree char *left = half_row_text(board, cells);
        g_autofree char *right = half_row_text(board, cells + board->columns / 2);
        append_halves(text, label, left, right);
    }
}

static void append_marks_legend(GString *text)
{
    /* Translators: what a mark in a Mastermind answer stands for, in at most 30 letters. */
    g_autofree char *black = g_strdup_printf("%c %s", BLACK_MARK, _("black: right place"));
    /* Translators: what a mark in a Mastermind answer stands for, in at most 30 letters. */
    g_autofree char *grey = g_strdup_printf("%c %s", GREY_MARK, _("grey: wrong place"));
    append_wrapped(text, black);
    append_wrapped(text, grey);
}

static gboolean has_look(const Board *board, Look look)
{
    for (guint cell = 0; cell < board->rows * board->columns; cell++) {
        if (board->cells[cell].look == look)
            return TRUE;
    }
    return FALSE;
}

char *board_to_text(const Board *board)
{
    GString *text = g_string_new("```\n");
    (board->is_split ? append_split_cells : append_cells)(text, board);
    g_string_append_c(text, '\n');
    if (has_look(board, LOOK_MARKS))
        append_marks_legend(text);
    Player player = board_first_player(board);
    for (int i = 0; i < 2 && !board->is_split; i++, player = player_other(player)) {
        const char *name = name_of(board, player);
        char sign = sign_of(board, player);
        g_autofree char *score =
            board->has_points ? g_strdup_printf("%c %s: %u", sign, name, board->score[player])
                              : g_strdup_printf("%c %s", sign, name);
        append_wrapped(text, score);
    }
    append_wrapped(text, board->news);
    return g_string_free(g_string_append(text, "```"), FALSE);
}
