#include "plugin/games/minefield/rules/words.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "plugin/games/minefield/rules/position.h"

/* As it was typed, so it may lie off the field. */
typedef struct {
    char letter; /* 'A' to 'Z' */
    guint8 number;
} TypedCell;

static gboolean read_letter(const char **at, TypedCell *cell)
{
    static const char cyrillic[] = "авсеніјкмортх";
    static const char latin[] = "ABCEHIJKMOPTX";
    const char *twin = **at ? g_utf8_strchr(cyrillic, -1, g_utf8_get_char(*at)) : NULL;
    if (twin)
        cell->letter = latin[g_utf8_pointer_to_offset(cyrillic, twin)];
    else if (g_ascii_isalpha(**at))
        cell->letter = g_ascii_toupper(**at);
    else
        return FALSE;
    *at = g_utf8_next_char(*at);
    return !g_unichar_isalpha(g_utf8_get_char(*at));
}

static gboolean read_number(const char **at, TypedCell *cell)
{
    gsize digits = strspn(*at, "0123456789");
    cell->number = (guint8)g_ascii_strtoull(*at, NULL, 10);
    *at += digits;
    return digits == 1 || digits == 2;
}

static gboolean read_cell(const char **at, TypedCell *cell)
{
    gboolean is_reversed = g_ascii_isdigit(**at);
    if (!(is_reversed ? read_number : read_letter)(at, cell))
        return FALSE;
    *at += **at == ' ' || **at == '-';
    return (is_reversed ? read_letter : read_number)(at, cell);
}

MoveReading minefield_read_move(const Position *position, const char **text, Move *move, char **why)
{
    const Field *field = position_field(position);
    TypedCell typed;
    if (!read_cell(text, &typed))
        return READ_NOTHING;
    guint column = (guint)(typed.letter - 'A');
    if (column >= field->shape.columns || typed.number < 1 || typed.number > field->shape.rows) {
        g_autofree char *corner = field_cell_name(field, field_cell_count(field) - 1);
        /* Translators: %c%u is a cell's name, such as K12, and %s that of the last one. */
        *why = g_strdup_printf(_("There is no %c%u: the cells go from A1 to %s."), typed.letter,
                               typed.number, corner);
        return READ_MISTAKE;
    }
    *move = (Move)((typed.number - 1U) * field->shape.columns + column);
    if (field->cells[*move] == CELL_CLOSED)
        return READ_MOVE;
    /* Translators: %c%u is a cell's name, such as C7. */
    *why = g_strdup_printf(_("%c%u is open already. Choose a closed cell."), typed.letter,
                           typed.number);
    return READ_MISTAKE;
}

char *minefield_explain(const Position *position)
{
    return g_strdup_printf(_("Take turns to open cells. A mine scores a point, and you go again. A "
                             "number counts the mines around it. First to %u wins."),
                           field_points_to_win(position_field(position)));
}

/* The last player's clicks in a row: mines, and perhaps one miss after them. */
typedef struct {
    guint first;
    guint mines;
    gboolean has_missed;
} Run;

static Run last_run(const Playthrough *game, guint since)
{
    const Field *field = position_field(&game->position);
    guint clicks = game->position.moves;
    Run run = {.first = clicks - 1, .has_missed = cell_is_number(field->cells[field->last_cell])};
    while (run.first > since && cell_is_mine(field->cells[game->moves[run.first - 1]]))
        run.first--;
    run.mines = clicks - run.first - (run.has_missed ? 1 : 0);
    return run;
}

static char *describe_own_run(const Field *field, Run run, const char *cell)
{
    guint nearby = field->cells[field->last_cell];
    g_autofree char *found = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "You found %u mine.", "You found %u mines.", run.mines),
        run.mines);
    if (!run.has_missed)
        return g_steal_pointer(&found);
    /* Translators: %s is a cell's name, such as C7. */
    g_autofree char *miss = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s has %u mine nearby.", "%s has %u mines nearby.", nearby),
        cell, nearby);
    return run.mines == 0 ? g_steal_pointer(&miss) : g_strjoin(" ", found, miss, NULL);
}

static char *describe_run(const Field *field, Run run, const Board *board)
{
    g_autofree char *cell = field_cell_name(field, (guint)field->last_cell);
    if (field->last_by == board->reader)
        return describe_own_run(field, run, cell);
    const char *name = board->names[field->last_by];
    if (!run.has_missed)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%s found %u mine.", "%s found %u mines.", run.mines),
            name, run.mines);
    if (run.mines == 0)
        /* Translators: a player's name, and a cell's. */
        return g_strdup_printf(_("%s opened %s."), name, cell);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s found %u mine, then opened %s.",
                                       "%s found %u mines, then opened %s.", run.mines),
                           name, run.mines, cell);
}

static char *name_cell(const Board *board, const BoardCell *cell, const char *place)
{
    switch (cell->look) {
    case LOOK_CLOSED:
        /* Translators: in these five, the first %s is a cell's name, such as C7. */
        return g_strdup_printf(_("%s, closed"), place);
    case LOOK_MISSED:
        return g_strdup_printf(_("%s, a mine that nobody found"), place);
    case LOOK_FLAG:
        return g_strdup_printf(_("%s, mine found by %s"), place, board->names[cell->owner]);
    default:
        return cell->value ? g_strdup_printf(_("%s, number %u"), place, cell->value)
                           : g_strdup_printf(_("%s, blank"), place);
    }
}

static void describe_cell(const MinefieldState *state, guint index, Board *board)
{
    guint8 content = state->field.cells[index];
    BoardCell *cell = &board->cells[index];
    if (cell_is_number(content)) {
        cell->look = LOOK_NUMBER;
        cell->value = content;
    } else if (cell_is_mine(content)) {
        cell->look = LOOK_FLAG;
        cell->owner = content == CELL_MINE_A ? PLAYER_A : PLAYER_B;
    } else {
        cell->look = board->is_over && state->last_layout.mine[index] ? LOOK_MISSED : LOOK_CLOSED;
        cell->move = board->is_over ? NO_MOVE : (int)index;
    }
    g_autofree char *place = field_cell_name(&state->field, index);
    cell->name = name_cell(board, cell, place);
}

void minefield_describe(const Playthrough *game, guint since, Board *board)
{
    const MinefieldState *state = minefield_state(&game->position);
    const Field *field = &state->field;
    guint clicks = game->position.moves;
    board_set_size(board, field->shape.columns, field->shape.rows);
    board->column_labels = LABELS_LETTERS;
    board->row_labels = LABELS_NUMBERS;
    board->piece = LOOK_FLAG;
    for (guint index = 0; index < field_cell_count(field); index++)
        describe_cell(state, index, board);
    if (clicks == 0) {
        board->news = g_strdup_printf(_("First to %u mines wins."), field_points_to_win(field));
        return;
    }
    /* A board that is asked for again tells of the whole turn again. */
    Run run = last_run(game, since < clicks ? since : 0);
    board->news = describe_run(field, run, board);
    for (guint click = run.first; click < clicks; click++)
        board->cells[game->moves[click]].is_marked = TRUE;
}
