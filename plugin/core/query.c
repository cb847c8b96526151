#include "plugin/core/query.h"

#include <string.h>

#include "base/jid.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"

struct Query {
    Account *account;
    char *ticket;
    char *to; /* of an <iq/>, normalised */
    Alarm *alarm;
    Answer answer;
    QueryDone done;
    void *data;
};

static void stop_listening(Query *query)
{
    g_signal_handlers_disconnect_by_data(query->account, query);
}

static void finish(void *data)
{
    Query *query = data;
    Answer answer = query->answer;
    stop_listening(query);
    alarm_set(query->alarm, ALARM_OFF);
    query->done(&answer, query->data);
}

static void finish_soon(Query *query)
{
    stop_listening(query);
    alarm_set(query->alarm, clock_now());
}

static void on_peer_event(Query *query, const PeerEvent *event)
{
    if (!event->bare)
        finish_soon(query);
}

/* Our own server may leave out who answers for it. */
static gboolean is_from_the_asked(const Query *query, const XmlNode *iq)
{
    const char *own = account_address(query->account);
    const char *from = xml_get(iq, "from");
    g_autofree char *sender = jid_normalise(from ? from : own);
    const char *at = strchr(own, '@');
    return g_str_equal(sender, query->to) || (!from && at && g_str_equal(at + 1, query->to));
}

static void on_iq(Query *query, const XmlNode *iq)
{
    if (!xml_is(iq, "id", query->ticket) || !is_from_the_asked(query, iq) ||
        !(xml_is(iq, "type", "result") || xml_is(iq, "type", "error")))
        return;
    query->answer.iq = xml_copy(iq);
    finish_soon(query);
}

static void on_answer(Query *query, const char *ticket, const Answer *answer)
{
    if (!g_str_equal(ticket, query->ticket))
        return;
    query->answer = (Answer){.privacy = answer->privacy, .sent = answer->sent};
    finish_soon(query);
}

static Query *query_new(Account *account, int seconds, QueryDone done, void *data)
{
    Query *query = g_new(Query, 1);
    *query = (Query){.account = g_object_ref(account), .done = done, .data = data};
    query->ticket = g_strdup_printf(STANZA_ID_PREFIX "q%08x%08x", g_random_int(), g_random_int());
    query->alarm = alarm_new(finish, query);
    alarm_set(query->alarm, clock_now() + seconds * G_GINT64_CONSTANT(1000));
    g_signal_connect_swapped(account, "peer-event", G_CALLBACK(on_peer_event), query);
    return query;
}

Query *query_iq(Account *account, const char *to, const char *type, XmlNode *payload,
                QueryDone done, void *data)
{
    Query *query = query_new(account, QUERY_SECONDS, done, data);
    query->to = jid_normalise(to);
    g_signal_connect_swapped(account, "iq", G_CALLBACK(on_iq), query);
    g_autoptr(XmlNode) iq = xml_new("iq", NULL);
    xml_set(iq, "type", type);
    xml_set(iq, "to", to);
    xml_set(iq, "id", query->ticket);
    xml_add(iq, payload);
    if (account_is_online(account) && account_passes_iq(account))
        pacer_send(account_pacer(account), xml_to_text(iq));
    else
        finish_soon(query);
    return query;
}

static Query *ask_host(Query *query, PeerKind kind, const char *peer, const char *path)
{
    g_signal_connect_swapped(query->account, "answer", G_CALLBACK(on_answer), query);
    if (!account_ask_host(query->account, kind, peer, path, query->ticket))
        finish_soon(query);
    return query;
}

Query *query_privacy(Account *account, PeerKind kind, const char *peer, QueryDone done, void *data)
{
    return ask_host(query_new(account, QUERY_SECONDS, done, data), kind, peer, NULL);
}

Query *query_send_file(Account *account, PeerKind kind, const char *peer, const char *path,
                       QueryDone done, void *data)
{
    return ask_host(query_new(account, QUERY_FILE_SECONDS, done, data), kind, peer, path);
}

void query_free(Query *query)
{
    stop_listening(query);
    alarm_free(query->alarm);
    xml_free((XmlNode *)query->answer.iq);
    g_object_unref(query->account);
    g_free(query->to);
    g_free(query->ticket);
    g_free(query);
}
