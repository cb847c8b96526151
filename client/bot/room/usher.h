/* Hears `join` in one room, and gives the member who wrote it a stand-in. */
#pragma once

#include "client/bot/bot-session.h"
#include "client/bot/ladder/scorer.h"
#include "plugin/core/room/lobby.h"

typedef struct Usher Usher;

/* All four must outlive it. */
Usher *usher_new(BotSession *bot_session, const RoomOption *room, Lobby *lobby, Scorer *scorer);
void usher_free(Usher *usher);
/* Whether a member is on the way to a seat, which the bot should leave to them. */
gboolean usher_is_seating(const Usher *usher);
