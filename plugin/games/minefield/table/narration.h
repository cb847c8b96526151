/* The field in words, for status lines and screen readers. */
#pragma once

#include "plugin/games/minefield/engine/opponent.h"
#include "protocol/game/record.h"

/* "C7": the column's letter and the row's number. */
char *narration_cell_name(const Field *field, guint cell);
/* "C7, two mines nearby". */
char *narration_cell(const Field *field, guint cell, const char *const names[2]);
/* The last click and what it opened, or NULL before the first. */
char *narration_last_move(const Field *field, const char *const names[2]);
/* The same, told to the player who made it. */
char *narration_own_move(const Field *field);
/* "Bob’s turn". */
char *narration_turn(const char *name);
char *narration_seconds_left(guint seconds);
char *narration_mines_left(const Field *field);
/* "Alice 26, Bob 21". */
char *narration_score(const Field *field, const char *const names[2]);
/* "You win, 26 to 11", as `me` sees it, who may be PLAYER_NONE. */
char *narration_headline(const Outcome *outcome, const Field *field, const char *const names[2],
                         Player me);
/* "by resignation", or NULL for a game that the score decided. */
const char *narration_cause(const Outcome *outcome);
/* The record's own outcome, or else what its final field shows. */
Outcome narration_outcome_of(const Record *record, const Field *last);
/* A chance as a whole percentage that is 0 or 100 only when it is certain. */
int narration_percent(double chance);
const char *narration_level(OpponentLevel level);
