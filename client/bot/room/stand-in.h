/* Takes part in a room's evening for one member who has no Parlour, and who plays by writing to it
 * in private. It has a connection of the bot's account, a core and files of its own, so that to the
 * room it is one more Parlour. */
#pragma once

#include "client/bot/options.h"
#include "client/bot/room/stand-in-file.h"

typedef struct StandIn StandIn;

typedef struct {
    /* Often. `key` signs its results, and `is_unfinished` is as in its file. */
    void (*changed)(void *data, const PublicKey *key, gboolean is_unfinished);
    /* It has nothing left to do, and is to be freed. `problem` is for the guest, or NULL. */
    void (*done)(void *data, const char *problem);
} StandInHandlers;

/* A new string: the nick under which it plays for that one. */
char *stand_in_nick_for(const char *nick);
/* It connects at once, and goes on with what is unfinished. Both options must outlive it. */
StandIn *stand_in_new(const Options *options, const RoomOption *room, const StandInFile *file,
                      const StandInHandlers *handlers, void *data);
void stand_in_free(StandIn *self);
/* Enters the tournament or takes an open challenge, as soon as it knows of one. */
void stand_in_join(StandIn *self);
/* Whether it is still about to. */
gboolean stand_in_is_joining(const StandIn *self);
