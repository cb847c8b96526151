#include "plugin/games/minefield/engine/expert.h"

#include "plugin/games/minefield/engine/worlds.h"

#include <math.h>
#include <stdlib.h>

guint expert_choose(const Field *field, const DealTable *table, const double *odds, GRand *rand)
{
    g_autoptr(Worlds) worlds = worlds_new(field, table, 256, rand);
    guint choice = 0;
    double best = -G_MAXDOUBLE;
    for (guint cell = 0; cell < field_cell_count(field); cell++) {
        if (field->cells[cell] != CELL_CLOSED)
            continue;
        double given = 0;
        for (guint n = 0; n < worlds->all.count; n++)
            given += worlds->all.worlds[n]->shows[cell] == 0;
        double value = odds[cell] - 3 * given / worlds->all.count;
        if (value > best) {
            best = value;
            choice = cell;
        }
    }
    return choice;
}
