/* The board with the players' panels: beside it in a wide window, above it in a narrow one. The
 * player's own is always the lower, or the left. Only the window's size moves the board. */
#pragma once

#include "plugin/shell/table/games.h"

#define DUEL_TYPE_TABLE (duel_table_get_type())
G_DECLARE_FINAL_TYPE(DuelTable, duel_table, DUEL, TABLE, GtkFixed)

/* `problem_bar` goes over the panels. */
GtkWidget *duel_table_new(const Rules *rules, GtkWidget *problem_bar);
/* Puts this to the right of the board, where the window is wide enough. */
void duel_table_set_aside(DuelTable *table, GtkWidget *aside);
/* Copies the scene, and redraws only what differs from the last. */
void duel_table_show(DuelTable *table, const Scene *scene);
/* The same for the cells alone, until a duel_table_show() that must follow. */
void duel_table_show_cells(DuelTable *table, const Scene *scene);
/* Shows the result of the scene over the field, if it has one. */
void duel_table_show_result(DuelTable *table);
/* Brings the clock up to date. */
void duel_table_tick(DuelTable *table);
const Scene *duel_table_get_scene(DuelTable *table);
GtkWidget *duel_table_get_board(DuelTable *table);
