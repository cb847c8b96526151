/* The typed lines that the server has not confirmed yet, on disk in case of a crash. */
#pragma once

#include "client/chat/unread.h"
#include "client/xmpp/outbox.h"

typedef struct Sending Sending;

/* What a crash has left goes into `unsent`. `outbox` must outlive it. */
Sending *sending_new(const char *account, Outbox *outbox, Unread *unsent, UnreadProblemFunc report,
                     void *data);
void sending_free(Sending *sending);
/* `id` is the outbox's. */
void sending_add(Sending *sending, const char *id, const char *peer, const char *text);
