/* What the players of a watched duel tell the room. Every answer goes to all occupants, and is
 * rate-limited, so the size of the audience costs the players nothing. */
#pragma once

#include "plugin/core/match/parts.h"

typedef struct Onlookers Onlookers;

/* To be freed with g_free(). */
Onlookers *onlookers_new(const MatchParts *parts);
/* A `list` or a `watch`. TRUE if it is ours to answer. */
gboolean onlookers_receive(Onlookers *onlookers, const Message *request);
void onlookers_serve(Onlookers *onlookers);
gint64 onlookers_deadline(const Onlookers *onlookers);
