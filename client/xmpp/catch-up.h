/* After a lost connection, fetches the chat that was meant for this client from the account's
 * archive (XEP-0313), and gives it to the session as delayed messages. A server goes on writing to
 * a dead connection for a while, and does not write those lines again. One that has no archive is
 * asked for stream management instead. */
#pragma once

#include "client/xmpp/session.h"

#define CATCH_UP_TYPE (catch_up_get_type())
G_DECLARE_FINAL_TYPE(CatchUp, catch_up, PARLOUR, CATCH_UP, GObject)

CatchUp *catch_up_new(Session *session);
