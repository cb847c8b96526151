/* The bot's name and avatar, as its contacts' clients show them. */
#pragma once

#include "client/xmpp/session.h"

/* At each log-in, fills in what the account's vCard lacks. A `name` replaces the one that is there;
 * it may be NULL, and must outlive the session. */
void profile_keep_published(Session *session, const char *name);
