/* The bot's ordinary chat, in which guests play: lines in to the core, and its words out. */
#pragma once

#include "client/xmpp/room.h"
#include "plugin/core/core.h"

typedef struct Lounge Lounge;

/* `room` may be NULL. All three must outlive it. */
Lounge *lounge_new(Session *session, Room *room, Core *core);
void lounge_free(Lounge *lounge);
void lounge_say(const Lounge *lounge, PeerKind kind, const char *peer, const char *text);
