/* What the wire's seat lends to its parts. */
#pragma once

#include "plugin/core/seats/wire/peer-route.h"

typedef struct {
    Account *account;
    Duel *duel;
    MatchFile *file;
    PeerRoute *route;
} WireParts;
