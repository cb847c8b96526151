#include "plugin/games/minefield/table/narration.h"

#include <glib/gi18n.h>
#include <math.h>

static const char *const NEARBY[] = {
    /* Translators: these follow a cell's name, as in "C7, two mines nearby". */
    N_("no mines nearby"),    N_("one mine nearby"),    N_("two mines nearby"),
    N_("three mines nearby"), N_("four mines nearby"),  N_("five mines nearby"),
    N_("six mines nearby"),   N_("seven mines nearby"), N_("eight mines nearby"),
};

char *narration_cell_name(const Field *field, guint cell)
{
    guint columns = field->shape.columns;
    return g_strdup_printf("%c%u", (int)('A' + cell % columns), cell / columns + 1);
}

char *narration_cell(const Field *field, guint cell, const char *const names[2])
{
    g_autofree char *name = narration_cell_name(field, cell);
    guint value = field->cells[cell];
    if (value == CELL_CLOSED) {
        /* Translators: %s is a cell's name, such as C7. */
        return g_strdup_printf(_("%s, closed"), name);
    }
    if (value > CELL_CLOSED) {
        /* Translators: a cell's name, such as C7, and a player's name. */
        return g_strdup_printf(_("%s, mine found by %s"), name, names[value - CELL_MINE_A]);
    }
    /* Translators: a cell's name and what it shows, as in "C7, two mines nearby". */
    return g_strdup_printf(C_("cell", "%s, %s"), name, _(NEARBY[value]));
}

char *narration_last_move(const Field *field, const char *const names[2])
{
    if (field->last_cell == FIELD_NO_CELL) {
        return NULL;
    }
    g_autofree char *name = narration_cell_name(field, (guint)field->last_cell);
    guint value = field->cells[field->last_cell];
    const char *player = names[field->last_by];
    if (value > CELL_CLOSED) {
        /* Translators: a player's name, and a cell's name such as C7. */
        return g_strdup_printf(_("%s finds a mine at %s."), player, name);
    }
    if (value == 0) {
        /* Translators: a player's name, and a cell's name such as C7. */
        return g_strdup_printf(_("%s opens an empty area at %s."), player, name);
    }
    /* Translators: as in "Bob opens C7, two mines nearby." */
    return g_strdup_printf(_("%s opens %s, %s."), player, name, _(NEARBY[value]));
}

char *narration_own_move(const Field *field)
{
    g_autofree char *name = narration_cell_name(field, (guint)field->last_cell);
    guint value = field->cells[field->last_cell];
    if (value > CELL_CLOSED) {
        return g_strdup_printf(_("You find a mine at %s."), name);
    }
    if (value == 0) {
        return g_strdup_printf(_("You open an empty area at %s."), name);
    }
    /* Translators: as in "You open C7, two mines nearby." */
    return g_strdup_printf(_("You open %s, %s."), name, _(NEARBY[value]));
}

char *narration_mines_left(const Field *field)
{
    guint left = field_mines_left(field);
    return g_strdup_printf(ngettext("%u mine left", "%u mines left", left), left);
}

Outcome narration_outcome_of(const Record *record, const Field *last)
{
    if (field_is_finished(last)) {
        return (Outcome){.ending = ENDING_FIELD, .winner = field_leader(last)};
    }
    return record->outcome;
}

int narration_percent(double chance)
{
    if (chance <= 0) {
        return 0;
    }
    int percent = (int)lround(chance * 100);
    return chance >= 1 ? 100 : CLAMP(percent, 1, 99);
}
