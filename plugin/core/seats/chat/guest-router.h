/* Takes each line of one account's conversations to the match by chat that it is for, and starts a
 * match for a guest who asks for one. */
#pragma once

#include "plugin/core/pairing/match-list.h"

/* For each sender, in an hour. */
#define GUEST_GAMES_PER_HOUR 20
#define GUEST_HINTS_PER_HOUR 2    /* to talk */
#define GUEST_ANSWERS_PER_HOUR 30 /* to words */
/* Of all senders together; more are not heard until the hour is over. */
#define GUEST_SENDERS_PER_HOUR 1000

typedef struct GuestRouter GuestRouter;

GuestRouter *guest_router_new(MatchList *matches);
void guest_router_free(GuestRouter *router);
