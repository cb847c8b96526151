#include "client/xmpp/wire.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>

#include "client/xmpp/stanza.h"

/* libstrophe reads this much a turn, and a TLS record holds four times as much, which poll()
 * cannot see once OpenSSL has it. */
#define BYTES_PER_TURN 4096
#define QUIET_TURNS 4
#define TURNS_PER_DISPATCH 64

#define SILENCE_US (G_GINT64_CONSTANT(60) * G_USEC_PER_SEC)
#define ANSWER_US (G_GINT64_CONSTANT(30) * G_USEC_PER_SEC)
#define STALL_US (G_USEC_PER_SEC / 5)
#define GOODBYE_US (G_USEC_PER_SEC / 2)
#define GOODBYE_TURN_MS 50
#define PADDING_STEP 512
#define MAX_PADDING 2048
#define NEVER G_MAXINT64

struct Wire {
    GSource source;
    DialledStream *line;
    void *watch;
    const WireHandlers *handlers;
    void *data;
    /* libstrophe cannot be re-entered from its handlers, so stanzas wait here until it returns. */
    GQueue arrived;
    guint quiet_turns;
    gboolean congested;
    gboolean sends_acks;
    guint32 handled; /* stanzas, since then; it wraps as the server's count does */

    gint64 ping_at;
    gint64 dead_at;
    guint64 received;
    gsize burst_bytes;
    gboolean burst_had_stanza;
    gsize padding;
};

static void copy_attributes(XmlNode *node, xmpp_stanza_t *stanza)
{
    int length = 2 * xmpp_stanza_get_attribute_count(stanza);
    g_autofree const char **pairs = g_new0(const char *, length + 1);
    length = xmpp_stanza_get_attributes(stanza, pairs, length);
    for (int i = 0; i + 1 < length; i += 2) {
        if (g_str_equal(pairs[i], "xmlns"))
            continue;
        g_ptr_array_add(node->attributes, g_strdup(pairs[i]));
        g_ptr_array_add(node->attributes, g_strdup(pairs[i + 1]));
    }
}

/* Cut off one level past the limit, so that the plugin still refuses it and its text is shown. */
static XmlNode *convert(xmpp_stanza_t *stanza, guint depth)
{
    XmlNode *node = xml_new(xmpp_stanza_get_name(stanza), xmpp_stanza_get_ns(stanza));
    copy_attributes(node, stanza);
    for (xmpp_stanza_t *child = xmpp_stanza_get_children(stanza); child;
         child = xmpp_stanza_get_next(child)) {
        if (xmpp_stanza_is_text(child))
            g_string_append(node->text, xmpp_stanza_get_text_ptr(child));
        else if (depth <= XML_MAX_DEPTH)
            xml_add(node, convert(child, depth + 1));
    }
    return node;
}

static int on_stanza(xmpp_conn_t *connection, xmpp_stanza_t *stanza, void *data)
{
    Wire *wire = data;
    g_queue_push_tail(&wire->arrived, convert(stanza, 1));
    wire->burst_had_stanza = TRUE;
    return TRUE;
}

static gboolean is_writable(int fd)
{
    struct pollfd query = {.fd = fd, .events = POLLOUT};
    return poll(&query, 1, 0) > 0;
}

/* libstrophe does not say whether it has read anything, but the kernel keeps count. */
static guint64 count_received(int fd)
{
    struct tcp_info info = {0};
    socklen_t size = sizeof info;
    getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &size);
    return info.tcpi_bytes_received;
}

static void turn(Wire *wire)
{
    int waiting = 0;
    ioctl(wire->line->fd, FIONREAD, &waiting);
    xmpp_run_once(wire->line->context, 0);
    guint64 received = count_received(wire->line->fd);
    gsize news = MAX(received - wire->received, (guint64)waiting);
    wire->received = received;
    wire->burst_bytes += news;
    wire->quiet_turns = news > 0 ? 0 : wire->quiet_turns + 1;
}

/* expat puts off a long, unfinished tag until twice as much has arrived, and everything behind
 * it waits too. So a burst that may have ended that way is followed by pings, whose echoed ids
 * grow until they push it through. */
static void end_burst(Wire *wire)
{
    if (wire->burst_bytes == 0 && !wire->burst_had_stanza)
        return;
    gboolean may_be_stalled = !wire->burst_had_stanza || wire->burst_bytes > BYTES_PER_TURN;
    wire->ping_at = g_get_monotonic_time() + (may_be_stalled ? STALL_US : SILENCE_US);
    wire->dead_at = NEVER;
    if (wire->burst_had_stanza)
        wire->padding = 0;
    wire->burst_bytes = 0;
    wire->burst_had_stanza = FALSE;
}

static void ping(Wire *wire)
{
    g_autofree char *id = g_strnfill(wire->padding + 1, 'p');
    g_autofree char *text =
        g_strdup_printf("<iq type='get' id='%s'><ping xmlns='" NS_PING "'/></iq>", id);
    wire->padding = MIN(wire->padding + PADDING_STEP, MAX_PADDING);
    wire->ping_at = NEVER;
    wire_expect_answer(wire);
    wire_send(wire, text);
}

static void acknowledge(Wire *wire)
{
    g_autofree char *text = g_strdup_printf("<a xmlns='" NS_ACKS "' h='%u'/>", wire->handled);
    if (wire->sends_acks)
        wire_send(wire, text);
}

static void take_ack_element(Wire *wire, const XmlNode *element)
{
    if (stanza_is(element, "enabled")) {
        wire->sends_acks = TRUE;
        wire->handled = 0;
    } else if (stanza_is(element, "r")) {
        acknowledge(wire);
    }
}

/* FALSE if a handler closed the wire. */
static gboolean deliver(Wire *wire)
{
    while (!g_queue_is_empty(&wire->arrived)) {
        g_autoptr(XmlNode) stanza = g_queue_pop_head(&wire->arrived);
        if (g_strcmp0(stanza->space, NS_ACKS) == 0) {
            take_ack_element(wire, stanza);
            continue;
        }
        wire->handled += stanza_is(stanza, "message") || stanza_is(stanza, "presence") ||
                         stanza_is(stanza, "iq");
        wire->handlers->received(stanza, wire->data);
        if (g_source_is_destroyed(&wire->source))
            return FALSE;
    }
    return TRUE;
}

static void sleep_until_needed(Wire *wire)
{
    /* libstrophe does not count a stanza that it has begun to write, so ask the socket. */
    gboolean was_congested = wire->congested;
    wire->congested = !is_writable(wire->line->fd);
    if (wire->congested != was_congested)
        g_source_modify_unix_fd(&wire->source, wire->watch,
                                G_IO_IN | (wire->congested ? G_IO_OUT : 0));
    gboolean more = wire->quiet_turns < QUIET_TURNS || (was_congested && !wire->congested);
    g_source_set_ready_time(&wire->source, more ? 0 : MIN(wire->ping_at, wire->dead_at));
}

static gboolean dispatch(GSource *source, GSourceFunc callback, void *data)
{
    Wire *wire = (Wire *)source;
    for (guint turns = 0; wire->line->open && turns < TURNS_PER_DISPATCH; turns++) {
        turn(wire);
        if (!deliver(wire))
            return G_SOURCE_REMOVE;
        if (wire->quiet_turns >= QUIET_TURNS)
            break;
    }
    if (!deliver(wire))
        return G_SOURCE_REMOVE;
    end_burst(wire);
    gint64 now = g_get_monotonic_time();
    if (!wire->line->open || now >= wire->dead_at) {
        wire->line->open = FALSE;
        wire->handlers->lost(wire->line->refusal, wire->data);
        return G_SOURCE_REMOVE;
    }
    if (now >= wire->ping_at)
        ping(wire);
    sleep_until_needed(wire);
    return G_SOURCE_CONTINUE;
}

static void finalize(GSource *source)
{
    Wire *wire = (Wire *)source;
    dial_free_stream(wire->line);
    g_queue_clear_full(&wire->arrived, (GDestroyNotify)xml_free);
}

Wire *wire_new(DialledStream *line, const WireHandlers *handlers, void *data)
{
    static GSourceFuncs functions = {.dispatch = dispatch, .finalize = finalize};
    Wire *wire = (Wire *)g_source_new(&functions, sizeof(Wire));
    wire->line = line;
    wire->handlers = handlers;
    wire->data = data;
    wire->ping_at = g_get_monotonic_time() + SILENCE_US;
    wire->dead_at = NEVER;
    wire->received = count_received(line->fd);
    wire->watch = g_source_add_unix_fd(&wire->source, line->fd, G_IO_IN);
    xmpp_handler_add(line->connection, on_stanza, NULL, NULL, NULL, wire);
    g_source_set_ready_time(&wire->source, 0);
    g_source_attach(&wire->source, NULL);
    return wire;
}

void wire_close(Wire *wire)
{
    /* Closing a socket with unread data resets it, which could lose our last stanzas. */
    gint64 give_up = g_get_monotonic_time() + GOODBYE_US;
    acknowledge(wire);
    if (wire->line->open)
        xmpp_disconnect(wire->line->connection);
    while (wire->line->open && g_get_monotonic_time() < give_up)
        xmpp_run_once(wire->line->context, GOODBYE_TURN_MS);
    g_source_destroy(&wire->source);
    g_source_unref(&wire->source);
}

const char *wire_address(Wire *wire)
{
    const char *bound = xmpp_conn_get_bound_jid(wire->line->connection);
    return bound ? bound : xmpp_conn_get_jid(wire->line->connection);
}

void wire_send(Wire *wire, const char *text)
{
    if (!wire->line->open)
        return;
    xmpp_send_raw(wire->line->connection, text, strlen(text));
    turn(wire);
    /* That turn may also have read. */
    wire->quiet_turns = 0;
    g_source_set_ready_time(&wire->source, 0);
}

void wire_expect_answer(Wire *wire)
{
    wire->dead_at = MIN(wire->dead_at, g_get_monotonic_time() + ANSWER_US);
}

gboolean wire_listen(Wire *wire)
{
    g_autoptr(GSource) alive = g_source_ref(&wire->source);
    if (wire->line->open)
        xmpp_run_once(wire->line->context, GOODBYE_TURN_MS);
    return deliver(wire) && wire->line->open;
}

void wire_start_acks(Wire *wire)
{
    if (wire->line->offers_acks)
        wire_send(wire, "<enable xmlns='" NS_ACKS "'/>");
    wire->line->offers_acks = FALSE;
}

void wire_probe(Wire *wire)
{
    wire->ping_at = 0;
    g_source_set_ready_time(&wire->source, 0);
}
