/* The last things that a chat sends before it logs out. */
#pragma once

#include "client/chat/unread.h"
#include "client/xmpp/outbox.h"

/* Sends the unread messages on to the account's own address, and finishes the outbox. What the
 * server is not known to have taken stays in `unread`, or is put in `unsent`. */
void parting_settle(Session *session, Outbox *outbox, Unread *unread, Unread *unsent);
