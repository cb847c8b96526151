/* The rules of MineField: what both players see, and how a click changes it. */
#pragma once

#include <glib.h>

#define FIELD_MAX_CELLS 256
#define FIELD_MAX_COLUMNS 16
#define FIELD_MAX_MINES 50
#define FIELD_MAX_NEIGHBOURS 8
#define FIELD_NO_CELL (-1)

typedef enum {
    PLAYER_A, /* the challenger, who clicks first */
    PLAYER_B,
    PLAYER_NONE,
} Player;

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

/* Real games use this shape; tests also use smaller ones. */
#define FIELD_STANDARD ((FieldShape){.columns = 16, .rows = 16, .mines = 50})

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

static inline Player player_other(Player player)
{
    return player == PLAYER_A ? PLAYER_B : PLAYER_A;
}

static inline char player_letter(Player player)
{
    return player == PLAYER_A ? 'A' : 'B';
}

static inline gboolean cell_is_number(guint8 content)
{
    return content < CELL_CLOSED;
}

static inline gboolean cell_is_mine(guint8 content)
{
    return content > CELL_CLOSED;
}

void field_init(Field *field, FieldShape shape);
guint field_cell_count(const Field *field);
/* Lists the cells around `cell` in ascending order, and returns how many there are. */
guint field_neighbours(const Field *field, guint cell, guint8 around[FIELD_MAX_NEIGHBOURS]);
guint field_mines_left(const Field *field);
/* More than half of the mines: 26 on the standard field. */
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
