/* How the bot behaves at the board, apart from its choice of cell. */
#pragma once

#include "protocol/dealing/record.h"

gboolean behaviour_accepts_draw(const Field *field, Player me);
/* How long to take over the next click, for a pace of `pace_ms`. */
guint behaviour_pause_ms(const Field *field, guint pace_ms, GRand *rand);
/* "A 26 B 21", followed by how the game ended unless that was on the field. Never translated. */
char *behaviour_result_line(const Field *field, Outcome outcome);
