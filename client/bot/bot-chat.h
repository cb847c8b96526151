/* The bot's ordinary chat, in which guests play: lines in to the core, and its words out. */
#pragma once

#include "client/xmpp/room.h"
#include "plugin/core/core.h"

typedef struct BotChat BotChat;

/* `room` may be NULL. All three must outlive it. */
BotChat *bot_chat_new(Session *session, Room *room, Core *core);
void bot_chat_free(BotChat *chat);
void bot_chat_say(const BotChat *chat, PeerKind kind, const char *peer, const char *text);
