/* Whose presence the account is subscribed to. Profanity has no call for that, so it is read from
 * the roster as that passes by. */
#pragma once

#include <glib.h>

#define NS_ROSTER "jabber:iq:roster"

/* Takes in any <iq/>. `addresses` is a set that owns its bare addresses. */
void subscriptions_update(GHashTable *addresses, const char *stanza);
