/* The rules of MineField: what both players see, and how a click changes it. */
#pragma once

#include <glib.h>

#include "protocol/game/player.h"

#define FIELD_MAX_CELLS 256
#define FIELD_MAX_COLUMNS 16
#define FIELD_MAX_MINES 50
#define FIELD_MAX_NEIGHBOURS 8
#define FIELD_NO_CELL (-1)

/* A cell holds its number, 0 to 8, or one of these. */
enum {
    CELL_CLOSED = 9,
    CELL_MINE_A,
    CELL_MINE_B,
};

typedef struct {
    guint8 columns;
    guint8 rows;
    guint8 mines;
} FieldShape;

/* Real games use these shapes; tests also use smaller ones. */
#define FIELD_CLASSIC ((FieldShape){.columns = 16, .rows = 16, .mines = 50})
#define FIELD_QUICK ((FieldShape){.columns = 10, .rows = 10, .mines = 19})
#define FIELD_SHAPES 2

/* A plain value: copy it freely. A cell's index is row * columns + column. */
typedef struct {
    FieldShape shape;
    guint8 cells[FIELD_MAX_CELLS];
    guint8 score[2];
    Player turn;
    guint clicks;
    int last_cell; /* FIELD_NO_CELL before the first click */
    Player last_by;
} Field;

typedef struct {
    guint8 mine[FIELD_MAX_CELLS];
} Layout;

static inline gboolean cell_is_number(guint8 content)
{
    return content < CELL_CLOSED;
}

static inline gboolean cell_is_mine(guint8 content)
{
    return content > CELL_CLOSED;
}

/* The shapes of real games, for an `index` below FIELD_SHAPES. The classic one is first. */
FieldShape field_shape_nth(guint index);
gboolean field_shape_equal(FieldShape a, FieldShape b);
/* "classic" or "quick": in files, commands and on the wire. NULL for any other shape. */
const char *field_shape_name(FieldShape shape);
/* Takes a name in any letter case. Fails with a G_OPTION_ERROR that lists the names. */
gboolean field_shape_parse(const char *name, FieldShape *shape, GError **error);

void field_init(Field *field, FieldShape shape);
guint field_cell_count(const Field *field);
/* "C7": the column's letter and the row's number. */
char *field_cell_name(const Field *field, guint cell);
/* Lists the cells around `cell` in ascending order, and returns how many there are. */
guint field_neighbours(const Field *field, guint cell, guint8 around[FIELD_MAX_NEIGHBOURS]);
guint field_mines_left(const Field *field);
/* More than half of the mines: 26 on the classic field, 10 on the quick one. */
guint field_points_to_win(const Field *field);
gboolean field_is_finished(const Field *field);
/* Whoever has more points, or PLAYER_NONE when they are level. */
Player field_leader(const Field *field);
/* FALSE for an open cell, one off the field, and any cell of a finished field. */
gboolean field_can_open(const Field *field, guint cell);
/* The player on turn opens `cell` on `layout`, cascade included. */
void field_open(Field *field, guint cell, const Layout *layout);
/* One line a row: `.` closed, `0`-`8` opened, `A` or `B` a found mine. */
char *field_to_text(const Field *field);
