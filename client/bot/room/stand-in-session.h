/* A further connection of the bot's account, which is in one room under a guest's name. It has a
 * core and files of its own, so that to the room it is one more Parlour. */
#pragma once

#include "client/bot/options.h"
#include "client/xmpp/outbox.h"

/* Others read these fields; only stand-in-session.c changes them. */
typedef struct {
    Core *core;
    char *account; /* as the core knows it */
    Session *session;
    Room *room;
    Outbox *outbox;
    gboolean online;
} StandInSession;

/* It connects at once. */
StandInSession *stand_in_session_new(const Credentials *account, const RoomOption *room,
                                     const char *nick);
void stand_in_session_free(StandInSession *self);
