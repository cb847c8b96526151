/* The lines of one connection that the host does not pass to hear(): carbon copies, archive results
 * and messages without a body. */
#pragma once

#include "plugin/bridge/chat-relay.h"
#include "plugin/bridge/host-account.h"

typedef struct Copies Copies;

/* `account` and `relay` must outlive it. It asks for the moves that may have been missed. */
Copies *copies_new(const HostAccount *account, ChatRelay *relay);
void copies_free(Copies *copies);
/* The games are about to speak to somebody, whose answer may go to another device. The account may
 * go offline in this call. */
void copies_follow(Copies *copies);
/* The host has passed this one to hear(). */
void copies_note(Copies *copies, const ChatMessage *message);
/* Gives the new line in a stanza, or NULL. `is_ours` is set if we asked for the stanza. */
RelayedLine *copies_take(Copies *copies, const char *stanza, gboolean *is_ours);
