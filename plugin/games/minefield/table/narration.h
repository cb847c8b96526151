/* The field in words, for status lines and screen readers. */
#pragma once

#include "plugin/games/minefield/engine/opponent.h"
#include "plugin/shell/table/wording.h"
#include "protocol/game/record.h"

/* "C7": the column's letter and the row's number. */
char *narration_cell_name(const Field *field, guint cell);
/* "C7, two mines nearby". */
char *narration_cell(const Field *field, guint cell, const char *const names[2]);
/* The last click and what it opened, or NULL before the first. */
char *narration_last_move(const Field *field, const char *const names[2]);
/* The same, told to the player who made it. */
char *narration_own_move(const Field *field);
char *narration_mines_left(const Field *field);
/* The record's own outcome, or else what its final field shows. */
Outcome narration_outcome_of(const Record *record, const Field *last);
/* A chance as a whole percentage that is 0 or 100 only when it is certain. */
int narration_percent(double chance);
