/* Plays one match to its end. */
#pragma once

#include "client/bot/options.h"

typedef struct Seat Seat;

/* `changed` is called from the main loop after each change, and may free the seat. */
Seat *seat_new(Match *match, const Options *options, void (*changed)(Seat *seat, void *data),
               void *data);
/* Releases the match. */
void seat_free(Seat *seat);
Match *seat_match(Seat *seat);
/* Whether a guest has kept us waiting so long that the place should go to someone else. */
gboolean seat_is_deserted(const Seat *seat);
