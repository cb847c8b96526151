/* Every match that the bot has a seat at: whom it plays, how many at once, and the results. */
#pragma once

#include "client/bot/options.h"

typedef struct BotGames BotGames;

/* `changed` is called from the main loop after each change to a match, its end included. */
BotGames *bot_games_new(Core *core, const Options *options,
                        void (*changed)(Match *match, void *data), void *data);
/* Withdraws its challenges, and asks to adjourn the duels in play until the next start. */
void bot_games_leave(BotGames *games);
/* After the core. */
void bot_games_free(BotGames *games);

/* How many games may be under way now; 0 once --games have been played. */
int bot_games_capacity(const BotGames *games);
/* Whether they have, and no series is left half played. */
gboolean bot_games_are_done(const BotGames *games);
/* Calls and games that are not adjourned. */
int bot_games_under_way(const BotGames *games);
/* Whether the limits let `peer`, a bare address or room/nick, begin a game. */
gboolean bot_games_have_room_for(const BotGames *games, const char *peer);
