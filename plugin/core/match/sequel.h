/* Between two games of a series: when the next is called. The file of the finished game stays
 * on the open shelf until then, which is how a series outlasts a restart. */
#pragma once

#include "plugin/core/match/parts.h"

typedef struct Sequel Sequel;

/* To be freed with g_free(). */
Sequel *sequel_new(const MatchParts *parts);
/* TRUE, once, when the next game is to be called. */
gboolean sequel_tick(Sequel *sequel, gboolean is_shown);
/* When that will be, or DUEL_NEVER. */
gint64 sequel_deadline(const Sequel *sequel);
/* A player asks for it. */
void sequel_hurry(Sequel *sequel);
/* From now on only a player calls it. */
void sequel_hold(Sequel *sequel);
/* The next game has begun, or a player has refused it. */
void sequel_end(Sequel *sequel);
