/* The bot's ordinary chat, in which guests play: lines in to the core, and its words out. */
#pragma once

#include "client/bot/bot-rooms.h"
#include "plugin/core/core.h"

typedef struct BotChat BotChat;
/* TRUE if it has dealt with the line, which the core then does not hear. */
typedef gboolean (*LineFilter)(const ChatLine *line, void *data);

/* All three must outlive it. */
BotChat *bot_chat_new(Session *session, const BotRooms *rooms, Core *core);
void bot_chat_add_filter(BotChat *chat, LineFilter filter, void *data);
void bot_chat_remove_filter(BotChat *chat, void *data);
void bot_chat_free(BotChat *chat);
/* `ticket` may be NULL. */
void bot_chat_say(const BotChat *chat, PeerKind kind, const char *peer, const char *text,
                  const char *ticket);
