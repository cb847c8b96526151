/* What a Match lends to those of its parts that only tell of the duel: to the room, and to the
 * player. */
#pragma once

#include "plugin/core/match/routing.h"

typedef struct {
    Account *account;
    Duel *duel;
    Storing *storing;
    Routing *routing;
} MatchParts;
