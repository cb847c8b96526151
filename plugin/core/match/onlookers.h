/* What the players of a watched duel tell the room. Every answer goes to all occupants, and is
 * rate-limited, so the size of the audience costs the players nothing. */
#pragma once

#include "plugin/core/match/parts.h"

typedef struct Onlookers Onlookers;

Onlookers *onlookers_new(const MatchParts *parts);
void onlookers_free(Onlookers *onlookers);
/* A `list` or a `watch`. TRUE if it makes a difference. */
gboolean onlookers_receive(Onlookers *onlookers, const Message *request, const char *from);
/* Those who have the board open, and are still in the room. */
guint onlookers_count(Onlookers *onlookers);
void onlookers_serve(Onlookers *onlookers);
gint64 onlookers_deadline(const Onlookers *onlookers);
