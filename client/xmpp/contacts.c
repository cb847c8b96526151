#include "client/xmpp/contacts.h"

#include <glib/gi18n-lib.h>

typedef struct {
    Availability availability;
    gint64 priority;
} Device;

struct _Contacts {
    GObject parent;
    Session *session;
    GHashTable *contacts; /* by bare address */
    GQueue requests;      /* of Contact, the oldest first */
};

enum {
    CHANGED,
    LOADED,
    PROBLEM,
    SIGNAL_COUNT,
};
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(Contacts, contacts, G_TYPE_OBJECT)

static void contact_free(Contact *contact)
{
    g_hash_table_unref(contact->devices);
    g_free(contact->address);
    g_free(contact->name);
    g_free(contact);
}

static Contact *find(Contacts *roster, const char *address)
{
    g_autofree char *bare = jid_bare(address);
    return g_hash_table_lookup(roster->contacts, bare);
}

static Contact *find_or_add(Contacts *roster, const char *address)
{
    Contact *contact = find(roster, address);
    if (contact)
        return contact;
    contact = g_new0(Contact, 1);
    contact->address = jid_bare(address);
    contact->name = jid_local(contact->address);
    contact->devices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(roster->contacts, contact->address, contact);
    return contact;
}

/* Drops a contact that there is no more reason to know. */
static void announce(Contacts *roster, Contact *contact)
{
    g_autofree char *address = g_strdup(contact->address);
    if (!contact->they_ask)
        g_queue_remove(&roster->requests, contact);
    else if (!g_queue_find(&roster->requests, contact))
        g_queue_push_tail(&roster->requests, contact);
    if (!contact->listed && !contact->they_ask)
        g_hash_table_remove(roster->contacts, address);
    g_signal_emit(roster, signals[CHANGED], 0, address);
}

static void take_item(Contacts *roster, const XmlNode *item)
{
    const char *address = xml_get(item, "jid");
    const char *name = xml_get(item, "name");
    if (!address)
        return;
    Contact *contact = find_or_add(roster, address);
    gboolean both = xml_is(item, "subscription", "both");
    g_free(contact->name);
    contact->name = name && *name ? g_strdup(name) : jid_local(contact->address);
    contact->listed = !xml_is(item, "subscription", "remove");
    contact->we_see = both || xml_is(item, "subscription", "to");
    contact->we_asked = xml_is(item, "ask", "subscribe");
    /* Another of the account's clients may have approved. */
    if (both || xml_is(item, "subscription", "from"))
        contact->they_ask = FALSE;
    announce(roster, contact);
}

static void take_items(Contacts *roster, const XmlNode *iq)
{
    const XmlNode *query = xml_child(iq, "query", NS_ROSTER);
    for (guint i = 0; query && i < query->children->len; i++)
        take_item(roster, query->children->pdata[i]);
}

static void on_whole_roster(const XmlNode *reply, void *object)
{
    Contacts *roster = object;
    g_autoptr(GList) known = g_hash_table_get_values(roster->contacts);
    for (GList *at = known; at; at = at->next)
        ((Contact *)at->data)->listed = FALSE;
    take_items(roster, reply);
    g_autoptr(GList) all = g_hash_table_get_values(roster->contacts);
    for (GList *at = all; at; at = at->next) {
        if (!((Contact *)at->data)->listed)
            announce(roster, at->data);
    }
    g_signal_emit(roster, signals[LOADED], 0);
}

static void on_connected(Contacts *roster)
{
    XmlNode *iq = stanza_new("iq", "get", NULL);
    xml_add(iq, xml_new("query", NS_ROSTER));
    session_ask(roster->session, iq, on_whole_roster, roster);
}

static void on_state_changed(Contacts *roster)
{
    if (session_state(roster->session) == SESSION_ONLINE)
        return;
    g_autoptr(GList) all = g_hash_table_get_values(roster->contacts);
    for (GList *at = all; at; at = at->next) {
        Contact *contact = at->data;
        if (!contact->they_ask && g_hash_table_size(contact->devices) == 0)
            continue;
        contact->they_ask = FALSE;
        g_hash_table_remove_all(contact->devices);
        announce(roster, contact);
    }
}

static Device *device_new(const XmlNode *presence)
{
    const char *show = stanza_text(presence, "show");
    Device *device = g_new0(Device, 1);
    device->priority = stanza_priority(presence);
    device->availability = AVAILABILITY_ONLINE;
    if (g_strcmp0(show, "dnd") == 0)
        device->availability = AVAILABILITY_BUSY;
    else if (g_strcmp0(show, "away") == 0 || g_strcmp0(show, "xa") == 0)
        device->availability = AVAILABILITY_AWAY;
    return device;
}

/* The server repeats our request at each log-in, and that needs no new message. */
static void take_failure(Contacts *roster, Contact *contact, const XmlNode *presence)
{
    if (contact->we_see || contact->ask_failed || !(contact->we_asked || contact->invited))
        return;
    contact->ask_failed = TRUE;
    g_autofree char *text = g_strdup_printf(_("Your request did not reach %s: %s"),
                                            contact->address, stanza_error_text(presence));
    if (contact->invited)
        g_signal_emit(roster, signals[PROBLEM], 0, text);
}

static void take_presence(Contacts *roster, const XmlNode *presence)
{
    g_autofree char *from = stanza_sender(presence, session_account(roster->session)->address);
    const char *type = xml_get(presence, "type");
    gboolean asks = g_strcmp0(type, "subscribe") == 0;
    Contact *contact = asks && roster->requests.length < CONTACTS_MAX_REQUESTS
                           ? find_or_add(roster, from)
                           : find(roster, from);
    if (!contact)
        return;
    if (!type)
        g_hash_table_insert(contact->devices, g_steal_pointer(&from), device_new(presence));
    else if (asks || g_str_equal(type, "unsubscribe"))
        contact->they_ask = asks;
    else if (g_str_equal(type, "unavailable") && jid_resource(from))
        g_hash_table_remove(contact->devices, from);
    else if (g_str_equal(type, "unavailable") || g_str_equal(type, "unsubscribed"))
        g_hash_table_remove_all(contact->devices);
    else if (g_str_equal(type, "error"))
        take_failure(roster, contact, presence);
    announce(roster, contact);
}

static void on_stanza(Contacts *roster, const XmlNode *stanza)
{
    if (stanza_is(stanza, "iq"))
        take_items(roster, stanza);
    else if (stanza_is(stanza, "presence"))
        take_presence(roster, stanza);
}

static void contacts_finalize(GObject *object)
{
    Contacts *roster = PARLOUR_CONTACTS(object);
    g_queue_clear(&roster->requests);
    g_hash_table_unref(roster->contacts);
    g_object_unref(roster->session);
    G_OBJECT_CLASS(contacts_parent_class)->finalize(object);
}

static void contacts_class_init(ContactsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = contacts_finalize;
    signals[CHANGED] = g_signal_new("changed", CONTACTS_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    signals[LOADED] = g_signal_new("loaded", CONTACTS_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 0);
    signals[PROBLEM] = g_signal_new("problem", CONTACTS_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void contacts_init(Contacts *roster)
{
    roster->contacts =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)contact_free);
}

Contacts *contacts_new(Session *session)
{
    Contacts *roster = g_object_new(CONTACTS_TYPE, NULL);
    roster->session = g_object_ref(session);
    g_object_connect(session, "swapped-object-signal::connected", on_connected, roster,
                     "swapped-object-signal::state-changed", on_state_changed, roster,
                     "swapped-object-signal::stanza", on_stanza, roster, NULL);
    return roster;
}

const Contact *contacts_find(Contacts *roster, const char *address)
{
    return find(roster, address);
}

gboolean contacts_lists(Contacts *roster, const char *address)
{
    const Contact *contact = find(roster, address);
    return contact && contact->listed;
}

char *contacts_join_addresses(Contacts *roster)
{
    GString *lines = g_string_new(NULL);
    g_autoptr(GList) all = g_hash_table_get_values(roster->contacts);
    for (const GList *each = all; each; each = each->next) {
        const Contact *contact = each->data;
        if (contact->listed)
            g_string_append_printf(lines, "%s\n", contact->address);
    }
    return g_string_free(lines, FALSE);
}

const Contact *contacts_next_request(Contacts *roster)
{
    return g_queue_peek_head(&roster->requests);
}

Availability contacts_availability(const Contact *contact)
{
    Availability best = AVAILABILITY_OFFLINE;
    g_autoptr(GList) devices = g_hash_table_get_values(contact->devices);
    for (GList *at = devices; at; at = at->next)
        best = MAX(best, ((Device *)at->data)->availability);
    return best;
}

const char *contacts_chat_address(const Contact *contact, const char *last_heard)
{
    if (last_heard && (!contact->we_see || g_hash_table_contains(contact->devices, last_heard)))
        return last_heard;
    const char *shy_device = NULL;
    g_autoptr(GList) addresses = g_hash_table_get_keys(contact->devices);
    for (GList *at = addresses; at; at = at->next) {
        const Device *device = g_hash_table_lookup(contact->devices, at->data);
        if (device->priority >= 0)
            return contact->address;
        shy_device = at->data;
    }
    return shy_device ? shy_device : contact->address;
}

static void on_change_answered(const XmlNode *reply, void *roster)
{
    if (!xml_is(reply, "type", "error"))
        return;
    g_autofree char *text =
        g_strdup_printf(_("The server did not change your contacts: %s"), stanza_error_text(reply));
    g_signal_emit(roster, signals[PROBLEM], 0, text);
}

static void change_item(Contacts *roster, const char *address, const char *key, const char *value)
{
    XmlNode *iq = stanza_new("iq", "set", NULL);
    XmlNode *item = xml_add(xml_add(iq, xml_new("query", NS_ROSTER)), xml_new("item", NULL));
    xml_set(item, "jid", address);
    xml_set(item, key, value);
    session_ask(roster->session, iq, on_change_answered, roster);
}

void contacts_add(Contacts *roster, const char *address, const char *name)
{
    /* Setting a known item again would drop the groups that another client gave it. */
    if (!contacts_lists(roster, address))
        change_item(roster, address, "name", name && *name ? name : NULL);
    session_send(roster->session, stanza_new("presence", "subscribe", address));
    Contact *contact = find_or_add(roster, address);
    contact->invited = TRUE;
    contact->ask_failed = FALSE;
}

void contacts_remove(Contacts *roster, const char *address)
{
    change_item(roster, address, "subscription", "remove");
}

void contacts_answer(Contacts *roster, const char *address, gboolean approve)
{
    Contact *contact = find(roster, address);
    if (!contact || !contact->they_ask)
        return;
    session_send(roster->session,
                 stanza_new("presence", approve ? "subscribed" : "unsubscribed", address));
    if (approve && !contact->we_see && !contact->we_asked)
        session_send(roster->session, stanza_new("presence", "subscribe", address));
    contact->they_ask = FALSE;
    announce(roster, contact);
}
