#include "plugin/games/minefield/rules/field.h"

#include <glib/gi18n-lib.h>
#include <string.h>

FieldShape field_shape_nth(guint index)
{
    const FieldShape shapes[FIELD_SHAPES] = {FIELD_CLASSIC, FIELD_QUICK};
    g_assert(index < FIELD_SHAPES);
    return shapes[index];
}

gboolean field_shape_equal(FieldShape a, FieldShape b)
{
    return a.columns == b.columns && a.rows == b.rows && a.mines == b.mines;
}

const char *field_shape_name(FieldShape shape)
{
    if (field_shape_equal(shape, FIELD_QUICK))
        return "quick";
    return field_shape_equal(shape, FIELD_CLASSIC) ? "classic" : NULL;
}

gboolean field_shape_parse(const char *name, FieldShape *shape, GError **error)
{
    for (guint i = 0; i < FIELD_SHAPES; i++) {
        if (g_ascii_strcasecmp(name, field_shape_name(field_shape_nth(i))) == 0) {
            *shape = field_shape_nth(i);
            return TRUE;
        }
    }
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                /* Translators: leave classic and quick as they are typed, in English. */
                _("There is no field “%s”. Choose classic or quick."), name);
    return FALSE;
}

void field_init(Field *field, FieldShape shape)
{
    g_assert(shape.columns <= FIELD_MAX_COLUMNS && shape.mines <= FIELD_MAX_MINES);
    g_assert(shape.columns * shape.rows <= FIELD_MAX_CELLS);

    /* Padding too, so that fields can be compared as bytes. */
    memset(field, 0, sizeof *field);
    memset(field->cells, CELL_CLOSED, sizeof field->cells);
    field->shape = shape;
    field->turn = PLAYER_A;
    field->last_cell = FIELD_NO_CELL;
    field->last_by = PLAYER_NONE;
}

guint field_cell_count(const Field *field)
{
    return (guint)field->shape.columns * field->shape.rows;
}

guint field_neighbours(const Field *field, guint cell, guint8 around[FIELD_MAX_NEIGHBOURS])
{
    guint columns = field->shape.columns;
    guint row = cell / columns;
    guint column = cell % columns;
    guint bottom = MIN(row + 1, field->shape.rows - 1U);
    guint right = MIN(column + 1, columns - 1);
    guint count = 0;
    for (guint r = row > 0 ? row - 1 : 0; r <= bottom; r++)
        for (guint c = column > 0 ? column - 1 : 0; c <= right; c++)
            if (r != row || c != column)
                around[count++] = (guint8)(r * columns + c);
    return count;
}

guint field_mines_left(const Field *field)
{
    return (guint)(field->shape.mines - field->score[PLAYER_A] - field->score[PLAYER_B]);
}

guint field_points_to_win(const Field *field)
{
    return field->shape.mines / 2U + 1;
}

gboolean field_is_finished(const Field *field)
{
    guint best = MAX(field->score[PLAYER_A], field->score[PLAYER_B]);
    return best >= field_points_to_win(field) || field_mines_left(field) == 0;
}

Player field_leader(const Field *field)
{
    if (field->score[PLAYER_A] == field->score[PLAYER_B])
        return PLAYER_NONE;
    return field->score[PLAYER_A] > field->score[PLAYER_B] ? PLAYER_A : PLAYER_B;
}

gboolean field_can_open(const Field *field, guint cell)
{
    return cell < field_cell_count(field) && field->cells[cell] == CELL_CLOSED &&
           !field_is_finished(field);
}

static void cascade(Field *field, guint first, const Layout *layout)
{
    guint8 queue[FIELD_MAX_CELLS] = {(guint8)first};
    guint queued = 1;
    for (guint done = 0; done < queued; done++) {
        guint8 around[FIELD_MAX_NEIGHBOURS];
        guint count = field_neighbours(field, queue[done], around);
        guint8 mines = 0;
        for (guint i = 0; i < count; i++)
            mines += layout->mine[around[i]] != 0;
        field->cells[queue[done]] = mines;

        for (guint i = 0; i < count && mines == 0; i++) {
            if (field->cells[around[i]] == CELL_CLOSED) {
                field->cells[around[i]] = 0; /* so that it is queued once only */
                queue[queued++] = around[i];
            }
        }
    }
}

void field_open(Field *field, guint cell, const Layout *layout)
{
    g_return_if_fail(field_can_open(field, cell));

    field->clicks++;
    field->last_cell = (int)cell;
    field->last_by = field->turn;
    if (layout->mine[cell]) {
        field->cells[cell] = field->turn == PLAYER_A ? CELL_MINE_A : CELL_MINE_B;
        field->score[field->turn]++;
    } else {
        cascade(field, cell, layout);
        field->turn = player_other(field->turn);
    }
}

char *field_to_text(const Field *field)
{
    GString *text = g_string_new(NULL);
    for (guint cell = 0; cell < field_cell_count(field); cell++) {
        g_string_append_c(text, "012345678.AB"[field->cells[cell]]);
        if ((cell + 1) % field->shape.columns == 0)
            g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

char *field_cell_name(const Field *field, guint cell)
{
    guint columns = field->shape.columns;
    return g_strdup_printf("%c%u", (int)('A' + cell % columns), cell / columns + 1);
}
