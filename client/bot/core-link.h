/* A core on one connection: it carries the core's stanzas and lines, and tells it what became of
 * them and whether the account is online. */
#pragma once

#include "base/chat-message.h"
#include "client/xmpp/outbox.h"
#include "plugin/core/core.h"

/* The room that an address belongs to, or NULL for a contact. */
typedef Room *(*RoomFinder)(void *data, const char *address);

/* Others read these fields; only core-link.c changes them. */
typedef struct {
    Core *core;
    char *account; /* as the core knows it */
    Session *session;
    Outbox *outbox;
    RoomFinder find_room;
    void *data;
    gboolean online;
} CoreLink;

/* The core files everything by its account's address, and sends that address to nobody. An `alias`
 * for it gives this core files of its own; it may be NULL. `session` must outlive the link. */
CoreLink *core_link_new(Session *session, const char *alias, RoomFinder find_room, void *data);
/* It waits briefly for the lines that are on their way. */
void core_link_free(CoreLink *link);
/* Any stanza that the core may know of; it gets those that concern it. */
void core_link_receive(const CoreLink *link, const XmlNode *stanza, gboolean from_contact);
/* `ticket` may be NULL. */
void core_link_say(const CoreLink *link, PeerKind kind, const char *peer, const char *text,
                   const char *ticket);
/* It points into its arguments. `nick` is as in ChatLine. */
ChatLine chat_line_of(const ChatMessage *message, PeerKind kind, const char *peer,
                      const char *nick);
