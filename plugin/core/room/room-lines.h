/* What everyone in a room reads about its evening. Each gives a new string. */
#pragma once

#include "protocol/evening/overview.h"

/* Translators: a member of a room types this to take an open challenge or enter a tournament. */
#define ROOM_JOIN_WORD NC_("guest types", "join")

/* Where the room `has_bot`, these two name that word. */
char *room_line_waiting(const char *nick, const GameTerms *terms, gboolean has_bot);
char *room_line_call(const char *nick, const GameTerms *terms, gboolean has_bot);
/* The tournament's table, with its winner once it has one; for NULL, tonight's. NULL if that is
 * empty. */
char *room_line_table(const Overview *overview, const Tournament *tournament);
