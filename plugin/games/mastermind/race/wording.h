/* The race in words, and as a Board. Strings are new and translated. */
#pragma once

#include "protocol/game/board.h"

char *race_name_board(const char *player, gboolean is_own);
char *race_describe_goal(const Position *position);
/* That player's latest answer, and whether it leaves the other one last guess. */
char *race_describe_guess(const Position *position, Player player, const char *const names[2],
                          Player reader);
void race_describe(const Playthrough *game, guint since, Board *board);
