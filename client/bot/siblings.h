/* Other bots on the same account, which hear the same lines. Each tells the others when it started,
 * and only the oldest takes new guests. A connection that has died tells nothing, so it does not
 * count. */
#pragma once

#include "client/xmpp/session.h"

typedef struct Siblings Siblings;

/* `session` must outlive it. */
Siblings *siblings_new(Session *session);
void siblings_free(Siblings *siblings);
gboolean siblings_have_elder(const Siblings *siblings);
