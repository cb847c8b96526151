/* The bot's place on the network: its account, its contacts and its rooms, tied to the core. */
#pragma once

#include "client/bot/bot-chat.h"
#include "client/bot/options.h"
#include "client/xmpp/contacts.h"
#include "client/xmpp/reception.h"

/* Others read these fields; only bot-session.c changes them. */
typedef struct {
    CoreLink *link;
    Core *core; /* the link's */
    Session *session;
    Reception *reception;
    Contacts *contacts;
    BotRooms *rooms;

    BotChat *chat;
    const Options *options;
    const BotHandlers *handlers;
    void *data;
} BotSession;

/* The session is not started yet. */
BotSession *bot_session_new(const Options *options, const BotHandlers *handlers, void *data);
void bot_session_free(BotSession *bot_session);
/* The account's bare address. */
const char *bot_session_address(const BotSession *bot_session);
/* Whether a game with that peer can start now. */
gboolean bot_session_sees(const BotSession *bot_session, PeerKind kind, const char *peer);
