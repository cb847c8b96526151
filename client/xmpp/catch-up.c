#include "client/xmpp/catch-up.h"

#include "base/queries/archive-page.h"

#define NS_FORWARD "urn:xmpp:forward:0"

typedef enum {
    CATCH_UP_NO_PLACE, /* the archive has not told us where it ends, or there is none */
    CATCH_UP_CURRENT,
    CATCH_UP_BEHIND,
} CatchUpState;

struct _CatchUp {
    GObject parent;
    Session *session;
    CatchUpState state;
    char *last_id; /* in the archive, up to which nothing is missing; NULL if it was empty */
    char *query_id;
    gboolean had_bare_address; /* when a connection was lost */
};

G_DEFINE_FINAL_TYPE(CatchUp, catch_up, G_TYPE_OBJECT)

static const char *account_of(CatchUp *catch_up)
{
    return session_account(catch_up->session)->address;
}

static void move_to(CatchUp *catch_up, const char *id)
{
    g_free(catch_up->last_id);
    catch_up->last_id = g_strdup(id);
}

static void on_page_end(const XmlNode *reply, void *object);

/* With no place yet, it asks for the newest message, only to learn its id. */
static void ask(CatchUp *catch_up)
{
    g_free(catch_up->query_id);
    catch_up->query_id = g_uuid_string_random();
    XmlNode *iq = stanza_new("iq", "set", NULL);
    xml_add(iq, catch_up->state == CATCH_UP_BEHIND
                    ? archive_page_query(catch_up->query_id, catch_up->last_id, 0)
                    : archive_page_query_newest(catch_up->query_id));
    session_ask(catch_up->session, iq, on_page_end, catch_up);
}

static void on_page_end(const XmlNode *reply, void *object)
{
    CatchUp *catch_up = object;
    const char *last = NULL;
    ArchivePageEnd end = archive_page_end(reply, &last);
    gboolean is_behind = catch_up->state == CATCH_UP_BEHIND;
    if (is_behind && end == ARCHIVE_HAS_MORE) {
        ask(catch_up);
    } else if (is_behind && catch_up->last_id && end == ARCHIVE_PLACE_EXPIRED) {
        move_to(catch_up, NULL);
        ask(catch_up);
    } else if (end == ARCHIVE_HAS_MORE || end == ARCHIVE_COMPLETE) {
        catch_up->state = CATCH_UP_CURRENT;
        catch_up->had_bare_address = FALSE;
    } else {
        session_start_acks(catch_up->session);
    }
}

static gboolean was_for_us(CatchUp *catch_up, const XmlNode *message)
{
    const char *account = account_of(catch_up);
    g_autofree char *sender = stanza_sender(message, account);
    g_autofree char *author = jid_bare(sender);
    g_autofree char *to = jid_normalise(xml_get(message, "to") ? xml_get(message, "to") : account);
    g_autofree char *self = jid_normalise(session_full_address(catch_up->session));
    if (!stanza_text(message, "body") || xml_is(message, "type", "groupchat") ||
        g_str_equal(author, account))
        return FALSE;
    return g_str_equal(to, self) || (catch_up->had_bare_address && g_str_equal(to, account));
}

static void take_result(CatchUp *catch_up, const XmlNode *result)
{
    const XmlNode *forwarded = xml_child(result, "forwarded", NS_FORWARD);
    const XmlNode *message = xml_child(forwarded, "message", NULL);
    const XmlNode *delay = xml_child(forwarded, "delay", NS_DELAY);
    move_to(catch_up, xml_get(result, "id"));
    if (catch_up->state != CATCH_UP_BEHIND || !message || !was_for_us(catch_up, message))
        return;
    XmlNode *copy = xml_copy(message);
    XmlNode *id = xml_add(copy, xml_new("stanza-id", NS_STABLE_ID));
    xml_set(id, "by", account_of(catch_up));
    xml_set(id, "id", catch_up->last_id);
    if (delay)
        xml_add(copy, xml_copy(delay));
    session_assume(catch_up->session, copy);
}

static void on_stanza(CatchUp *catch_up, const XmlNode *stanza)
{
    const XmlNode *result = xml_child(stanza, "result", NS_ARCHIVE);
    const char *id = stanza_archive_id(stanza, account_of(catch_up));
    g_autofree char *sender = stanza_sender(stanza, account_of(catch_up));
    if (result && catch_up->query_id && xml_is(result, "queryid", catch_up->query_id) &&
        g_str_equal(sender, account_of(catch_up)))
        take_result(catch_up, result);
    /* One that has waited on the server may be older than our place. */
    else if (id && catch_up->state == CATCH_UP_CURRENT && !xml_child(stanza, "delay", NS_DELAY))
        move_to(catch_up, id);
}

static void on_state_changed(CatchUp *catch_up)
{
    if (session_state(catch_up->session) == SESSION_ONLINE) {
        ask(catch_up);
    } else if (catch_up->state != CATCH_UP_NO_PLACE) {
        catch_up->state = CATCH_UP_BEHIND;
        catch_up->had_bare_address |= session_priority(catch_up->session) >= 0;
    }
}

static void catch_up_finalize(GObject *object)
{
    CatchUp *catch_up = PARLOUR_CATCH_UP(object);
    g_object_unref(catch_up->session);
    g_free(catch_up->last_id);
    g_free(catch_up->query_id);
    G_OBJECT_CLASS(catch_up_parent_class)->finalize(object);
}

static void catch_up_class_init(CatchUpClass *class)
{
    G_OBJECT_CLASS(class)->finalize = catch_up_finalize;
}

static void catch_up_init(CatchUp *catch_up)
{
}

CatchUp *catch_up_new(Session *session)
{
    CatchUp *catch_up = g_object_new(CATCH_UP_TYPE, NULL);
    catch_up->session = g_object_ref(session);
    g_object_connect(session, "swapped-object-signal::state-changed", on_state_changed, catch_up,
                     "swapped-object-signal::stanza", on_stanza, catch_up, NULL);
    return catch_up;
}
