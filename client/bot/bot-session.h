/* The bot's place on the network: its account, its contacts and its room, tied to the core. */
#pragma once

#include "client/bot/bot-chat.h"
#include "client/bot/options.h"
#include "client/xmpp/contacts.h"
#include "client/xmpp/reception.h"
#include "client/xmpp/room.h"

typedef struct {
    void (*changed)(void *data); /* somebody came or went, or we did */
    void (*failed)(void *data);  /* for good; the cause has been reported */
} BotSessionHandlers;

/* Others read these fields; only bot_session.c changes them. */
typedef struct {
    Core *core;
    Session *session;
    Reception *reception;
    Contacts *contacts;
    Room *room; /* or NULL */

    BotChat *chat;
    const Options *options;
    const BotSessionHandlers *handlers;
    void *data;
    gboolean online;
    gboolean seated;
    guint other_nicks;
} BotSession;

/* The session is not started yet. */
BotSession *bot_session_new(const Options *options, const BotSessionHandlers *handlers, void *data);
void bot_session_free(BotSession *bot_session);
/* The account's bare address. */
const char *bot_session_address(const BotSession *bot_session);
/* Whether a game with that peer can start now. */
gboolean bot_session_sees(const BotSession *bot_session, PeerKind kind, const char *peer);
