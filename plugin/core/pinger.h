/* Finds out whether a room or a server still hears us (XEP-0410, XEP-0199). A connection can die in
 * silence, even in one direction only, and a room whose server has restarted has forgotten us
 * without a word. Throughout, `address` is the room's bare address, or the server's. */
#pragma once

#include "base/xml.h"
#include "plugin/core/pacer.h"

#define PING_ID_PREFIX "parlour-k"
/* Together well inside the shortest time after which a win can be claimed. */
#define PING_INTERVAL 20000
#define PING_TIMEOUT 10000

typedef struct Pinger Pinger;

Pinger *pinger_new(Pacer *pacer);
void pinger_free(Pinger *pinger);
void pinger_forget(Pinger *pinger);

/* Pings `to` if PING_INTERVAL has passed since its last answer, or at `wanted_at` unless it has
 * answered since. Gives the time at which to call again. `wanted_at` may be G_MAXINT64. */
gint64 pinger_check(Pinger *pinger, const char *address, const char *to, gint64 wanted_at);
/* A ping was answered. TRUE if that was waited for. */
gboolean pinger_hear(Pinger *pinger, const char *address);
/* Something bounced, so the next check pings. */
void pinger_doubt(Pinger *pinger, const char *address);
gboolean pinger_has_heard_since(const Pinger *pinger, const char *address, gint64 time);
gboolean pinger_is_cut_off(const Pinger *pinger, const char *address);
/* Whether the answer to a ping of another server is its own, and not ours speaking for it. */
gboolean ping_reached_server(const XmlNode *iq);
