/* The board with the players' panels: beside it in a wide window, above it in a narrow one. The
 * player's own is always the lower, or the left. Only the window's size moves the board. */
#pragma once

#include "plugin/games/minefield/table/board.h"

#define MINE_TYPE_TABLE (mine_table_get_type())
G_DECLARE_FINAL_TYPE(MineTable, mine_table, MINE, TABLE, GtkFixed)

/* `problem_bar` goes over the panels. */
GtkWidget *mine_table_new(GtkWidget *problem_bar);
/* Puts this to the right of the board, where the window is wide enough. */
void mine_table_set_aside(MineTable *table, GtkWidget *aside);
/* Copies the scene, and redraws only what differs from the last. */
void mine_table_show(MineTable *table, const Scene *scene);
/* The same for the cells alone, until a mine_table_show() that must follow. */
void mine_table_show_cells(MineTable *table, const Scene *scene);
/* Shows the result of the scene over the field, if it has one. */
void mine_table_show_result(MineTable *table);
/* Brings the clock up to date. */
void mine_table_tick(MineTable *table);
const Scene *mine_table_get_scene(MineTable *table);
MineBoard *mine_table_get_board(MineTable *table);
