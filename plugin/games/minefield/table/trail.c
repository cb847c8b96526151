#include "plugin/games/minefield/table/trail.h"

/* Notes which click opened the cell and, if it is blank, all around it. Clicks count from 1. */
static void spread(const Field *field, guint cell, guint click, guint *opened_by)
{
    if (opened_by[cell]) {
        return;
    }
    opened_by[cell] = click;
    guint8 around[FIELD_MAX_NEIGHBOURS];
    guint count = field->cells[cell] == 0 ? field_neighbours(field, cell, around) : 0;
    for (guint index = 0; index < count; index++) {
        spread(field, around[index], click, opened_by);
    }
}

/* Where the turn begins whose last click comes just before `end`. */
static guint turn_start(const Field *field, const guint8 *clicks, guint end)
{
    guint start = end > 0 ? end - 1 : 0;
    while (start > 0 && cell_is_mine(field->cells[clicks[start - 1]])) {
        start--;
    }
    return start;
}

Trail trail_trace(const Field *field, const guint8 *clicks, guint count, Player me)
{
    Trail trail = {.marked = me == PLAYER_NONE ? field->last_by : player_other(me)};
    if (count == 0) {
        return trail;
    }
    guint latest = turn_start(field, clicks, count);
    trail.run = cell_is_mine(field->cells[clicks[count - 1]]) ? count - latest : 0;

    gboolean marks_latest = field->last_by == trail.marked;
    guint end = marks_latest ? count : latest;
    guint start = turn_start(field, clicks, end);
    guint opened_by[FIELD_MAX_CELLS] = {0};
    for (guint click = 0; click < end; click++) {
        spread(field, clicks[click], click + 1, opened_by);
    }
    for (guint cell = 0; cell < field_cell_count(field); cell++) {
        if (opened_by[cell] > start) {
            trail.marks[cell] = clicks[opened_by[cell] - 1] == cell ? TRAIL_CLICKED : TRAIL_SPREAD;
        }
    }
    guint other_end = marks_latest ? latest : count;
    /* It reminds a player of their own last click; to an onlooker it would be a riddle. */
    if (other_end > 0 && me != PLAYER_NONE) {
        trail.marks[clicks[other_end - 1]] = TRAIL_OTHER;
    }
    return trail;
}
