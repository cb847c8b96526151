/* The bot's ordinary chat, in which guests play: lines in to the core, and its words out. */
#pragma once

#include "client/bot/bot-rooms.h"
#include "client/bot/core-link.h"

typedef struct BotChat BotChat;
/* TRUE if it has dealt with the line, which the core then does not hear. */
typedef gboolean (*LineFilter)(const ChatLine *line, void *data);

/* Both must outlive it. */
BotChat *bot_chat_new(const CoreLink *link, const BotRooms *rooms);
void bot_chat_add_filter(BotChat *chat, LineFilter filter, void *data);
void bot_chat_remove_filter(BotChat *chat, void *data);
void bot_chat_free(BotChat *chat);
/* `ticket` may be NULL. */
void bot_chat_say(const BotChat *chat, PeerKind kind, const char *peer, const char *text,
                  const char *ticket);
