#include "client/xmpp/session.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/presence.h"
#include "client/xmpp/wire.h"

#define FIRST_RETRY_MS 500
#define LAST_RETRY_MS 60000
/* A connection that breaks sooner does not earn a quick retry. */
#define STEADY_US (G_GINT64_CONSTANT(10) * G_USEC_PER_SEC)
#define REMEMBERED_LINES 1000

typedef struct {
    char *peer;
    SessionReplyFunc on_reply;
    GWeakRef object;
} Question;

struct _Session {
    GObject parent;
    Credentials *account;
    Identity identity;
    /* The same for every attempt, so that a new connection replaces a dead one on the server. */
    char *resource;
    SessionState state;
    int priority;
    gboolean is_patient;
    GError *error;
    GCancellable *dialling;
    Wire *wire;
    GHashTable *questions; /* by id */
    GQueue heard;          /* digests of the latest chat lines */
    gint64 online_since;   /* 0 before the first log-in */
    guint retry_ms;
    guint retry_timer;
};

enum {
    CONNECTED,
    STATE_CHANGED,
    STANZA,
    REPLY,
    LINE,
    SIGNAL_COUNT,
};
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(Session, session, G_TYPE_OBJECT)

static void question_free(Question *question)
{
    g_weak_ref_clear(&question->object);
    g_free(question->peer);
    g_free(question);
}

static void set_state(Session *session, SessionState state)
{
    session->state = state;
    g_signal_emit(session, signals[STATE_CHANGED], 0);
}

static void hang_up(Session *session)
{
    g_cancellable_cancel(session->dialling);
    g_clear_object(&session->dialling);
    g_clear_handle_id(&session->retry_timer, g_source_remove);
    g_clear_pointer(&session->wire, wire_close);
    g_hash_table_remove_all(session->questions);
}

static void on_retry(void *data)
{
    Session *session = data;
    session->retry_timer = 0;
    session_start(session);
}

static gboolean is_worth_retrying(const Session *session, const GError *error)
{
    if (error->code == DIAL_FAILURE_PASSWORD)
        return FALSE;
    gboolean may_pass =
        error->code != DIAL_FAILURE_NO_TLS && error->code != DIAL_FAILURE_CERTIFICATE;
    return session->online_since != 0 || (session->is_patient && may_pass);
}

static void fail(Session *session, GError *error)
{
    hang_up(session);
    g_clear_error(&session->error);
    session->error = error;
    if (!is_worth_retrying(session, error)) {
        set_state(session, SESSION_STOPPED);
        return;
    }
    /* Spread out, so that a restarted server is not met by all of its clients at once. */
    guint delay = (guint)(session->retry_ms * g_random_double_range(0.75, 1));
    session->retry_timer = g_timeout_add_once(delay, on_retry, session);
    session->retry_ms = MIN(session->retry_ms * 2, LAST_RETRY_MS);
    set_state(session, SESSION_WAITING);
}

static void on_lost(const char *reason, void *data)
{
    g_autoptr(Session) session = g_object_ref(data);
    if (g_get_monotonic_time() - session->online_since > STEADY_US)
        session->retry_ms = FIRST_RETRY_MS;
    if (reason)
        fail(session, g_error_new(DIAL_ERROR, DIAL_FAILURE_LOST,
                                  _("The server closed the connection: %s"), reason));
    else
        fail(session,
             g_error_new_literal(DIAL_ERROR, DIAL_FAILURE_LOST, _("The connection was lost.")));
}

/* Anyone may send a reply with any id, so the sender must be the one that was asked. */
static void take_reply(Session *session, const XmlNode *iq, const char *sender)
{
    const char *id = xml_get(iq, "id");
    Question *question = id ? g_hash_table_lookup(session->questions, id) : NULL;
    if (!question)
        g_signal_emit(session, signals[REPLY], 0, iq);
    if (!question || !g_str_equal(question->peer, sender))
        return;
    g_autoptr(GObject) object = g_weak_ref_get(&question->object);
    SessionReplyFunc on_reply = question->on_reply;
    g_hash_table_remove(session->questions, id);
    if (object)
        on_reply(iq, object);
}

static void refuse(Session *session, const XmlNode *iq, const char *condition)
{
    XmlNode *reply = stanza_new_reply(iq, "error");
    XmlNode *error = xml_add(reply, stanza_new("error", "cancel", NULL));
    xml_add(error, xml_new(condition, NS_STANZA_ERRORS));
    session_send(session, reply);
}

static void answer_disco(Session *session, const XmlNode *iq, const XmlNode *query)
{
    XmlNode *info = disco_new_info(&session->identity, xml_get(query, "node"));
    if (!info) {
        refuse(session, iq, "item-not-found");
        return;
    }
    XmlNode *reply = stanza_new_reply(iq, "result");
    xml_add(reply, info);
    session_send(session, reply);
}

static void receive_iq(Session *session, const XmlNode *iq)
{
    g_autofree char *sender = stanza_sender(iq, session->account->address);
    gboolean get = xml_is(iq, "type", "get");
    const XmlNode *disco = xml_child(iq, "query", NS_DISCO_INFO);
    if (!get && !xml_is(iq, "type", "set")) {
        take_reply(session, iq, sender);
    } else if (get && disco) {
        answer_disco(session, iq, disco);
    } else if (get && xml_child(iq, "ping", NS_PING)) {
        session_send(session, stanza_new_reply(iq, "result"));
    } else if (!get && xml_child(iq, "query", NS_ROSTER) &&
               g_str_equal(sender, session->account->address)) {
        session_send(session, stanza_new_reply(iq, "result"));
        g_signal_emit(session, signals[STANZA], 0, iq);
    } else {
        refuse(session, iq, "service-unavailable");
    }
}

/* An outbox repeats a line whose fate it does not know, and the archive has lines that we heard.
 * A room's history is for the room to sift. */
static gboolean is_repeat(Session *session, const XmlNode *message)
{
    const char *id = stanza_chat_id(message);
    if (!id)
        id = stanza_archive_id(message, session->account->address);
    if (!id || xml_is(message, "type", "error"))
        return FALSE;
    g_autofree char *sender = stanza_sender(message, session->account->address);
    g_autofree char *key = g_strjoin("\n", sender, id, stanza_text(message, "body"), NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    if (g_queue_find_custom(&session->heard, digest, (GCompareFunc)g_strcmp0))
        return !xml_is(message, "type", "groupchat") || !xml_child(message, "delay", NS_DELAY);
    g_queue_push_head(&session->heard, g_steal_pointer(&digest));
    if (session->heard.length > REMEMBERED_LINES)
        g_free(g_queue_pop_tail(&session->heard));
    return FALSE;
}

/* A message is never answered with an error: a room would throw us out for it. */
static void on_received(const XmlNode *stanza, void *data)
{
    g_autoptr(Session) session = g_object_ref(data);
    if (stanza_is(stanza, "iq"))
        receive_iq(session, stanza);
    else if (stanza_is(stanza, "presence") ||
             (stanza_is(stanza, "message") && !is_repeat(session, stanza)))
        g_signal_emit(session, signals[STANZA], 0, stanza);
}

static void on_dialled(GObject *source, GAsyncResult *result, void *data)
{
    static const WireHandlers handlers = {.received = on_received, .lost = on_lost};
    g_autoptr(GError) error = NULL;
    DialledStream *line = dial_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    g_autoptr(Session) session = g_object_ref(data);
    g_clear_object(&session->dialling);
    if (!line) {
        fail(session, g_steal_pointer(&error));
        return;
    }
    g_clear_error(&session->error);
    session->wire = wire_new(line, &handlers, session);
    session->online_since = g_get_monotonic_time();
    /* The server may spell the address differently, or give us another. */
    g_free(session->account->address);
    session->account->address = jid_bare(wire_address(session->wire));
    g_signal_emit(session, signals[CONNECTED], 0);
    session_send(session, session_new_presence(session, NULL));
    set_state(session, SESSION_ONLINE);
}

static void on_network_changed(Session *session, gboolean available)
{
    if (session->wire)
        wire_probe(session->wire);
    else if (available && session->state == SESSION_WAITING)
        session_start(session);
}

static void session_finalize(GObject *object)
{
    Session *session = PARLOUR_SESSION(object);
    hang_up(session);
    g_hash_table_unref(session->questions);
    g_queue_clear_full(&session->heard, g_free);
    g_clear_error(&session->error);
    credentials_free(session->account);
    g_free(session->resource);
    G_OBJECT_CLASS(session_parent_class)->finalize(object);
}

static void session_class_init(SessionClass *class)
{
    G_OBJECT_CLASS(class)->finalize = session_finalize;
    signals[CONNECTED] = g_signal_new("connected", SESSION_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                      NULL, G_TYPE_NONE, 0);
    signals[STATE_CHANGED] = g_signal_new("state-changed", SESSION_TYPE, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 0);
    signals[STANZA] = g_signal_new("stanza", SESSION_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_POINTER);
    signals[REPLY] = g_signal_new("reply", SESSION_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_POINTER);
    signals[LINE] =
        g_signal_new("line", SESSION_TYPE, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled,
                     NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_POINTER);
}

static void session_init(Session *session)
{
    session->questions =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)question_free);
    session->resource = g_strdup_printf("parlour.%06x", g_random_int_range(0, 1 << 24));
    session->retry_ms = FIRST_RETRY_MS;
    session->priority = -1;
}

Session *session_new(const Credentials *account, Identity identity)
{
    Session *session = g_object_new(SESSION_TYPE, NULL);
    session->account = credentials_copy(account);
    session->identity = identity;
    g_signal_connect_object(g_network_monitor_get_default(), "network-changed",
                            G_CALLBACK(on_network_changed), session, G_CONNECT_SWAPPED);
    return session;
}

void session_set_patient(Session *session)
{
    session->is_patient = TRUE;
}

void session_start(Session *session)
{
    if (session->wire || session->dialling)
        return;
    g_clear_handle_id(&session->retry_timer, g_source_remove);
    session->dialling = g_cancellable_new();
    dial_async(session->account, session->resource, session->dialling, on_dialled, session);
    set_state(session, SESSION_CONNECTING);
}

void session_stop(Session *session)
{
    hang_up(session);
    g_clear_error(&session->error);
    if (session->state != SESSION_STOPPED)
        set_state(session, SESSION_STOPPED);
}

SessionState session_state(Session *session)
{
    return session->state;
}

const GError *session_error(Session *session)
{
    return session->error;
}

const Credentials *session_account(Session *session)
{
    return session->account;
}

const char *session_full_address(Session *session)
{
    return session->wire ? wire_address(session->wire) : NULL;
}

void session_send_text(Session *session, const char *stanza)
{
    g_autoptr(XmlNode) message = strstr(stanza, "<body") ? xml_parse(stanza, -1, NULL) : NULL;
    gboolean handled = FALSE;
    if (xml_get(message, "to") && stanza_text(message, "body") &&
        !xml_child(message, NULL, NS_DUEL))
        g_signal_emit(session, signals[LINE], 0, message, &handled);
    if (!handled && session->wire)
        wire_send(session->wire, stanza);
}

void session_send(Session *session, XmlNode *stanza)
{
    g_autofree char *text = xml_to_text(stanza);
    xml_free(stanza);
    if (session->wire)
        wire_send(session->wire, text);
}

void session_ask(Session *session, XmlNode *iq, SessionReplyFunc on_reply, void *object)
{
    const char *to = xml_get(iq, "to");
    char *id = g_uuid_string_random();
    xml_set(iq, "id", id);
    Question *question = g_new0(Question, 1);
    question->peer = jid_normalise(to ? to : session->account->address);
    question->on_reply = on_reply;
    g_weak_ref_init(&question->object, object);
    g_hash_table_insert(session->questions, id, question);
    session_send(session, iq);
}

void session_expect_answer(Session *session)
{
    if (session->wire)
        wire_expect_answer(session->wire);
}

void session_start_acks(Session *session)
{
    if (session->wire)
        wire_start_acks(session->wire);
}

gboolean session_listen(Session *session)
{
    return session->wire && wire_listen(session->wire);
}

void session_set_priority(Session *session, int priority)
{
    gboolean is_news = priority != session->priority && session->state == SESSION_ONLINE;
    session->priority = priority;
    if (is_news)
        session_send(session, session_new_presence(session, NULL));
}

int session_priority(Session *session)
{
    return session->priority;
}

void session_assume(Session *session, XmlNode *stanza)
{
    on_received(stanza, session);
    xml_free(stanza);
}

XmlNode *session_new_presence(Session *session, const char *to)
{
    XmlNode *presence = stanza_new("presence", NULL, to);
    g_autofree char *priority = g_strdup_printf("%d", session->priority);
    xml_add_text(presence, "priority", priority);
    if (session->identity.status)
        xml_add_text(presence, "status", session->identity.status);
    presence_add_site(presence, session->identity.site);
    xml_add(presence, disco_new_caps(&session->identity));
    return presence;
}
