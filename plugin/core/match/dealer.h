/* Counts layouts on a worker thread, ahead of the click that will need them. */
#pragma once

#include "protocol/dealing/deal.h"

typedef struct Dealer Dealer;
typedef void (*DealerReady)(void *data);

Dealer *dealer_new(gsize state_limit, DealerReady ready, void *data);
void dealer_free(Dealer *dealer);
/* Starts on this field of the dealer's game, unless it has already. NULL drops the counts. */
void dealer_prepare(Dealer *dealer, const Field *field);
/* FALSE if the counts are not ready: ask again when told. Otherwise `layout` lasts until the next
 * draw, and is NULL if the field is past the limit. */
gboolean dealer_draw(Dealer *dealer, const Field *field, const Seed *seed, const Layout **layout);
