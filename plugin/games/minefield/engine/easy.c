#include "plugin/games/minefield/engine/easy.h"

#define CHANCE_TO_NOTICE 0.4

/* The share of the closed cells around a number that must be mines. */
static double share_of_mines(const Field *field, guint number)
{
    guint8 around[FIELD_MAX_NEIGHBOURS];
    guint count = field_neighbours(field, number, around);
    double need = field->cells[number];
    guint closed = 0;
    for (guint i = 0; i < count; i++) {
        need -= cell_is_mine(field->cells[around[i]]);
        closed += field->cells[around[i]] == CELL_CLOSED;
    }
    return need / MAX(closed, 1);
}

static double hunch(const Field *field, guint cell, double density)
{
    guint8 around[FIELD_MAX_NEIGHBOURS];
    guint count = field_neighbours(field, cell, around);
    double highest = 0;
    for (guint i = 0; i < count; i++) {
        if (!cell_is_number(field->cells[around[i]]))
            continue;
        double share = share_of_mines(field, around[i]);
        if (share <= 0)
            return 0;
        highest = MAX(highest, share);
    }
    return highest > 0 ? highest : density;
}

void easy_hunches(const Field *field, double hunches[FIELD_MAX_CELLS])
{
    guint closed = 0;
    for (guint cell = 0; cell < field_cell_count(field); cell++)
        closed += field->cells[cell] == CELL_CLOSED;

    double density = (double)field_mines_left(field) / MAX(closed, 1);
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++) {
        gboolean wanted = cell < field_cell_count(field) && field->cells[cell] == CELL_CLOSED;
        hunches[cell] = wanted ? hunch(field, cell, density) : 0;
    }
}

guint easy_choose(const Field *field, GRand *rand)
{
    double hunches[FIELD_MAX_CELLS];
    easy_hunches(field, hunches);

    gboolean obvious_mine = FALSE;
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
        obvious_mine |= hunches[cell] >= 1;
    gboolean noticed = obvious_mine && g_rand_double(rand) < CHANCE_TO_NOTICE;

    /* A weighted draw in one pass. It never falls on a cell that is plainly safe. */
    guint choice = 0;
    double total = 0;
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++) {
        double weight = noticed && hunches[cell] < 1 ? 0 : hunches[cell];
        total += weight;
        if (weight > 0 && g_rand_double(rand) * total < weight)
            choice = cell;
    }
    return choice;
}
