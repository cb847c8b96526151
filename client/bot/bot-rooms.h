/* The rooms that the bot sits in, and who else is there. */
#pragma once

#include "client/bot/options.h"
#include "client/xmpp/room.h"

typedef struct {
    void (*changed)(void *data); /* somebody came or went, or we did */
    void (*failed)(void *data);  /* for good; the cause has been reported */
} BotHandlers;

typedef struct BotRooms BotRooms;

BotRooms *bot_rooms_new(Session *session, const Options *options, const BotHandlers *handlers,
                        void *data);
void bot_rooms_free(BotRooms *rooms);
/* Whether one of them shows an occupant with this bare address. */
gboolean bot_rooms_have_person(const BotRooms *rooms, const char *address);

/* From here on, `address` is a room's or an occupant's. */

/* NULL if it is none of the bot's rooms. */
Room *bot_rooms_find(const BotRooms *rooms, const char *address);
/* Whether the bot is in that room now, and so is that occupant. */
gboolean bot_rooms_see(const BotRooms *rooms, const char *address);
/* An occupant's own bare address; NULL if the room hides it, or they are a parlour-bot. A contact's
 * address is given back. */
const char *bot_rooms_person(const BotRooms *rooms, const char *address);
/* Of several bots in a room, only the first by nick answers what is said to everybody. */
gboolean bot_rooms_is_dealer(const BotRooms *rooms, const char *address);
