/* Prepares a position on a worker thread, ahead of the move that will need it. */
#pragma once

#include "protocol/game/rules.h"

typedef struct Dealer Dealer;
typedef void (*DealerReady)(void *data);

/* `work_limit` is as in the rules' `prepare`. */
Dealer *dealer_new(gsize work_limit, DealerReady ready, void *data);
void dealer_free(Dealer *dealer);
/* Starts on this position of the dealer's game, unless it has already. NULL drops the work. */
void dealer_prepare(Dealer *dealer, const Position *position);
/* FALSE if the work is not done: ask again when told. Otherwise `prepared` lasts until the next
 * position. */
gboolean dealer_get(Dealer *dealer, const Position *position, const void **prepared);
