#include "plugin/core/pinger.h"

#include "base/jid.h"
#include "plugin/core/clock.h"

#define NS_PING "urn:xmpp:ping"

typedef enum {
    LINE_FINE,
    LINE_DOUBTED,
    LINE_PINGED,
    LINE_CUT_OFF, /* and pinged again */
} LineState;

typedef struct {
    LineState state;
    gint64 heard_at;
    gint64 pinged_at;
} PingTarget;

struct Pinger {
    Pacer *pacer;
    GHashTable *lines; /* only those that have been checked */
};

Pinger *pinger_new(Pacer *pacer)
{
    Pinger *pinger = g_new0(Pinger, 1);
    pinger->pacer = pacer;
    pinger->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return pinger;
}

void pinger_free(Pinger *pinger)
{
    g_hash_table_unref(pinger->lines);
    g_free(pinger);
}

void pinger_forget(Pinger *pinger)
{
    g_hash_table_remove_all(pinger->lines);
}

static void ping(Pinger *pinger, const char *to)
{
    g_autofree char *id = g_strdup_printf(PING_ID_PREFIX "%08x", g_random_int());
    g_autoptr(XmlNode) iq = xml_new("iq", NULL);
    xml_set(iq, "type", "get");
    xml_set(iq, "to", to);
    xml_set(iq, "id", id);
    xml_add(iq, xml_new("ping", NS_PING));
    pacer_send(pinger->pacer, xml_to_text(iq));
}

static gint64 next_ping(const PingTarget *line, gint64 wanted_at)
{
    if (line->state != LINE_FINE)
        return line->state == LINE_DOUBTED ? 0 : line->pinged_at + PING_TIMEOUT;
    return MIN(line->heard_at + PING_INTERVAL, line->heard_at < wanted_at ? wanted_at : G_MAXINT64);
}

gint64 pinger_check(Pinger *pinger, const char *address, const char *to, gint64 wanted_at)
{
    gint64 now = clock_now();
    PingTarget *line = g_hash_table_lookup(pinger->lines, address);
    if (!line) {
        line = g_memdup2(&(PingTarget){.heard_at = MIN(now, wanted_at - 1)}, sizeof *line);
        g_hash_table_insert(pinger->lines, g_strdup(address), line);
    }
    if (now >= next_ping(line, wanted_at)) {
        line->state = line->state >= LINE_PINGED ? LINE_CUT_OFF : LINE_PINGED;
        line->pinged_at = now;
        ping(pinger, to);
    }
    return next_ping(line, wanted_at);
}

gboolean pinger_hear(Pinger *pinger, const char *address)
{
    PingTarget *line = g_hash_table_lookup(pinger->lines, address);
    gboolean was_awaited = line && line->state >= LINE_PINGED;
    if (line)
        *line = (PingTarget){.heard_at = clock_now()};
    return was_awaited;
}

void pinger_doubt(Pinger *pinger, const char *address)
{
    PingTarget *line = g_hash_table_lookup(pinger->lines, address);
    if (line && line->state == LINE_FINE)
        line->state = LINE_DOUBTED;
}

gboolean pinger_has_heard_since(const Pinger *pinger, const char *address, gint64 time)
{
    const PingTarget *line = g_hash_table_lookup(pinger->lines, address);
    return line && line->heard_at >= time;
}

gboolean pinger_is_cut_off(const Pinger *pinger, const char *address)
{
    const PingTarget *line = g_hash_table_lookup(pinger->lines, address);
    return line && line->state == LINE_CUT_OFF;
}

static gboolean says(const XmlNode *error, const char *condition)
{
    return xml_child(error, condition, NS_STANZA_ERRORS) != NULL;
}

gboolean ping_reached_server(const XmlNode *iq)
{
    const XmlNode *error = xml_child(iq, "error", NULL);
    return xml_is(iq, "type", "result") || says(error, "service-unavailable") ||
           says(error, "feature-not-implemented");
}
