/* What everyone in a room reads about its evening. Each gives a new string. */
#pragma once

#include "protocol/evening/overview.h"

char *room_line_waiting(const char *nick, const GameTerms *terms);
char *room_line_call(const char *nick, const GameTerms *terms);
/* The tournament's table, with its winner once it has one; for NULL, tonight's. NULL if that is
 * empty. */
char *room_line_table(const Overview *overview, const Tournament *tournament);
