/* The bot's place on the network: its account, its contacts and its room, tied to the core. */
#pragma once

#include "client/bot/lounge.h"
#include "client/bot/options.h"
#include "client/xmpp/contacts.h"
#include "client/xmpp/reception.h"
#include "client/xmpp/room.h"

typedef struct {
    void (*changed)(void *data); /* somebody came or went, or we did */
    void (*failed)(void *data);  /* for good; the cause has been reported */
} StationHandlers;

/* Others read these fields; only station.c changes them. */
typedef struct {
    Core *core;
    Session *session;
    Reception *reception;
    Contacts *contacts;
    Room *room; /* or NULL */

    Lounge *lounge;
    const Options *options;
    const StationHandlers *handlers;
    void *data;
    gboolean online;
    gboolean seated;
    guint other_nicks;
} Station;

/* The session is not started yet. */
Station *station_new(const Options *options, const StationHandlers *handlers, void *data);
void station_free(Station *station);
/* The account's bare address. */
const char *station_address(const Station *station);
/* Whether a game with that peer can start now. */
gboolean station_sees(const Station *station, PeerKind kind, const char *peer);
