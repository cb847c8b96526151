/* What the players of a watched duel tell the room. Every answer goes to all occupants, and is
 * rate-limited, so the size of the audience costs the players nothing. */
#pragma once

#include "plugin/core/seats/wire/parts.h"

typedef struct OnlookerFeed OnlookerFeed;

OnlookerFeed *onlooker_feed_new(const WireParts *parts);
void onlooker_feed_free(OnlookerFeed *feed);
/* A `list` or a `watch`. TRUE if it makes a difference. */
gboolean onlooker_feed_receive(OnlookerFeed *feed, const Message *request, const char *from);
/* Those who have the board open, and are still in the room. */
guint onlooker_feed_count(OnlookerFeed *feed);
void onlooker_feed_serve(OnlookerFeed *feed);
gint64 onlooker_feed_deadline(const OnlookerFeed *feed);
