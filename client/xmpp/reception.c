#include "client/xmpp/reception.h"

#include "client/xmpp/catch-up.h"

#define NS_OFFLINE "http://jabber.org/protocol/offline"

struct _Reception {
    GObject parent;
    Session *session;
    CatchUp *catch_up;
    ReceptionRule rule;
    gboolean collects;
    gboolean ready;
    GHashTable *everyday_clients; /* a set of full addresses */
};

static guint ready_signal;

G_DEFINE_FINAL_TYPE(Reception, reception, G_TYPE_OBJECT)

static void set_priority(Reception *reception)
{
    gboolean alone = g_hash_table_size(reception->everyday_clients) == 0;
    if (reception->ready)
        session_set_priority(reception->session,
                             alone || reception->rule == RECEPTION_ALWAYS ? 0 : -1);
}

static void on_connected(Reception *reception)
{
    reception->ready = FALSE;
    g_hash_table_remove_all(reception->everyday_clients);
    session_set_priority(reception->session, reception->collects ? 0 : -1);
}

static void on_pong(const XmlNode *reply, void *reception)
{
    g_signal_emit(reception, ready_signal, 0);
}

static void on_answer(const XmlNode *reply, void *object)
{
    Reception *reception = object;
    reception->ready = TRUE;
    set_priority(reception);
    session_ask(reception->session, stanza_new_ping(NULL), on_pong, reception);
}

/* Prosody hands over what waits only to a first presence of 0 or more. ejabberd does so whenever
 * the priority rises, unless it has had this question (XEP-0013). Before any answer comes the
 * presence of the account's other clients. */
static void on_state_changed(Reception *reception)
{
    if (session_state(reception->session) != SESSION_ONLINE)
        return;
    XmlNode *iq = reception->collects ? stanza_new_ping(NULL) : stanza_new("iq", "get", NULL);
    if (!reception->collects)
        xml_set(xml_add(iq, xml_new("query", NS_DISCO_INFO)), "node", NS_OFFLINE);
    session_ask(reception->session, iq, on_answer, reception);
}

static void on_stanza(Reception *reception, const XmlNode *stanza)
{
    const char *account = session_account(reception->session)->address;
    const char *type = xml_get(stanza, "type");
    if (!stanza_is(stanza, "presence") || (type && !g_str_equal(type, "unavailable")))
        return;
    g_autofree char *from = stanza_sender(stanza, account);
    g_autofree char *bare = jid_bare(from);
    if (!g_str_equal(bare, account) || !jid_resource(from))
        return;
    if (!type && stanza_priority(stanza) >= 0 && !disco_is_own_kind(stanza))
        g_hash_table_add(reception->everyday_clients, g_steal_pointer(&from));
    else
        g_hash_table_remove(reception->everyday_clients, from);
    set_priority(reception);
}

static void reception_finalize(GObject *object)
{
    Reception *reception = PARLOUR_RECEPTION(object);
    g_hash_table_unref(reception->everyday_clients);
    g_object_unref(reception->catch_up);
    g_object_unref(reception->session);
    G_OBJECT_CLASS(reception_parent_class)->finalize(object);
}

static void reception_class_init(ReceptionClass *class)
{
    G_OBJECT_CLASS(class)->finalize = reception_finalize;
    ready_signal = g_signal_new("ready", RECEPTION_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void reception_init(Reception *reception)
{
    reception->everyday_clients = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

Reception *reception_new(Session *session, ReceptionRule rule)
{
    Reception *reception = g_object_new(RECEPTION_TYPE, NULL);
    reception->session = g_object_ref(session);
    reception->rule = rule;
    g_object_connect(session, "swapped-object-signal::connected", on_connected, reception,
                     "swapped-object-signal::state-changed", on_state_changed, reception,
                     "swapped-object-signal::stanza", on_stanza, reception, NULL);
    reception->catch_up = catch_up_new(session);
    return reception;
}

void reception_collect_waiting(Reception *reception, gboolean collects)
{
    reception->collects = collects;
}
