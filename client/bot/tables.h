/* Every match that the bot has a seat at: whom it plays, how many at once, and the results. */
#pragma once

#include "client/bot/options.h"

typedef struct Tables Tables;

/* `changed` is called from the main loop after each change to a match, its end included. */
Tables *tables_new(Core *core, const Options *options, void (*changed)(Match *match, void *data),
                   void *data);
/* Keeps the duels in play for the next start. */
void tables_free(Tables *tables);

/* How many games may be under way now; 0 once --games have been played. */
int tables_capacity(const Tables *tables);
/* Whether they have, and no series is left half played. */
gboolean tables_are_done(const Tables *tables);
/* Calls and games that are not adjourned. */
int tables_under_way(const Tables *tables);
/* Whether the limits let `peer`, a bare address or room/nick, begin a game. */
gboolean tables_have_room_for(const Tables *tables, const char *peer);
