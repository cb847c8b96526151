/* The board with the players' panels: beside it in a wide window, above it in a narrow one. */
#pragma once

#include "plugin/games/minefield/table/board.h"

#define MINE_TYPE_TABLE (mine_table_get_type())
G_DECLARE_FINAL_TYPE(MineTable, mine_table, MINE, TABLE, GtkFixed)

GtkWidget *mine_table_new(void);
/* Copies the scene, and redraws only what differs from the last. */
void mine_table_show(MineTable *table, const Scene *scene);
/* The same for the cells alone, until a mine_table_show() that must follow. */
void mine_table_show_cells(MineTable *table, const Scene *scene);
const Scene *mine_table_get_scene(MineTable *table);
MineBoard *mine_table_get_board(MineTable *table);
