/* A player's side of a lent seat: the lender's answer, the link's way to the guest, and what to say
 * of the two. */
#pragma once

#include "plugin/core/match/view.h"
#include "plugin/core/seats/wire/lenders.h"
#include "plugin/core/seats/wire/parts.h"

/* The file is now that of a challenge to `lender`, for the peer that it had. */
void borrowed_seat_begin(MatchFile *file, const Lender *lender);
/* Takes the lender's ringing, decline or away. FALSE for a message that is not its to take. */
gboolean borrowed_seat_receive(const WireParts *parts, const Message *message,
                               const Origin *origin);
/* A status sentence, or NULL for the usual. */
char *borrowed_seat_explain(const WireParts *parts, const MatchView *view);
