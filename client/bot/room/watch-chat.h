/* Hears `watch` from one room's occupants, and answers in private with links to its games. */
#pragma once

#include "client/bot/bot-session.h"

typedef struct WatchChat WatchChat;

/* The bot must have pages, and have been online. Both must outlive it. */
WatchChat *watch_chat_new(BotSession *bot_session, const char *room);
void watch_chat_free(WatchChat *self);
