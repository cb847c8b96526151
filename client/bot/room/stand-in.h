/* Takes part in a room's evening for one member who has no Parlour, and who plays by writing to it
 * in private. */
#pragma once

#include "client/bot/options.h"

typedef struct StandIn StandIn;
/* It has nothing left to do, and is to be freed. `problem` is a sentence for the guest, or NULL. */
typedef void (*StandInDone)(StandIn *stand_in, const char *problem, void *data);

/* A new string: the nick under which it plays for that one. */
char *stand_in_nick_for(const char *nick);
/* `guest` is an occupant of `room`. Both options must outlive it. */
StandIn *stand_in_new(const Options *options, const RoomOption *room, const char *guest,
                      StandInDone done, void *data);
void stand_in_free(StandIn *self);
const char *stand_in_guest(const StandIn *self);
/* Enters the tournament or takes an open challenge, as soon as it knows of one. */
void stand_in_join(StandIn *self);
/* Whether it is still about to. */
gboolean stand_in_is_joining(const StandIn *self);
