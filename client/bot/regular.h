/* The bot as a regular of its room: open challenges, tournaments and their tables. */
#pragma once

#include "client/bot/station.h"
#include "client/bot/tables.h"

typedef struct Regular Regular;

Regular *regular_new(Station *station, Tables *tables);
void regular_free(Regular *regular);
/* After anything that bears on what to do next. */
void regular_review(Regular *regular);
/* Whether it is in a tournament, and so must not leave yet. */
gboolean regular_is_engaged(const Regular *regular);
