/* `top`, `stats`, `list me as NAME` and `unlist me`. */
#pragma once

#include "client/bot/bot-chat.h"
#include "client/bot/ladder/ladder.h"

typedef struct LadderChat LadderChat;

/* `url` is where the ladder's pages are, ending in a slash; or NULL. */
LadderChat *ladder_chat_new(BotChat *chat, const BotRooms *rooms, Ladder *ladder, const char *url);
void ladder_chat_free(LadderChat *self);
