/* MineField in words, for the seats that have no window: hooks of minefield_rules. */
#pragma once

#include "protocol/game/board.h"

MoveReading minefield_read_move(const Position *position, const char **text, Move *move,
                                char **why);
void minefield_describe(const Playthrough *game, guint since, Board *board);
char *minefield_explain(const Position *position);
