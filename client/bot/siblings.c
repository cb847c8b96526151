#include "client/bot/siblings.h"

#define NS_BOT "urn:parlour:bot:0"

struct Siblings {
    Session *session;
    gint64 started_at;
    GHashTable *elders; /* a set of full addresses */
};

static void introduce(const Siblings *siblings, const char *to)
{
    g_autofree char *time = g_strdup_printf("%" G_GINT64_FORMAT, siblings->started_at);
    XmlNode *message = stanza_new("message", "headline", to);
    xml_set(xml_add(message, xml_new("started", NS_BOT)), "at", time);
    session_send(siblings->session, message);
}

static void on_stanza(Siblings *siblings, const XmlNode *stanza)
{
    const char *account = session_account(siblings->session)->address;
    const char *started = xml_get(xml_child(stanza, "started", NS_BOT), "at");
    g_autofree char *from = stanza_sender(stanza, account);
    g_autofree char *bare = jid_bare(from);
    if (!g_str_equal(bare, account) || !jid_resource(from) ||
        g_strcmp0(xml_get(stanza, "from"), session_full_address(siblings->session)) == 0)
        return;
    if (stanza_is(stanza, "presence") && xml_is(stanza, "type", "unavailable"))
        g_hash_table_remove(siblings->elders, from);
    else if (stanza_is(stanza, "presence") && disco_is_own_kind(stanza))
        introduce(siblings, from);
    else if (started && !xml_is(stanza, "type", "error") &&
             g_ascii_strtoll(started, NULL, 10) < siblings->started_at)
        g_hash_table_add(siblings->elders, g_steal_pointer(&from));
}

static void on_connected(Siblings *siblings)
{
    g_hash_table_remove_all(siblings->elders);
}

Siblings *siblings_new(Session *session)
{
    Siblings *siblings = g_new(Siblings, 1);
    *siblings = (Siblings){session, g_get_real_time(),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_object_connect(session, "swapped-signal::stanza", on_stanza, siblings,
                     "swapped-signal::connected", on_connected, siblings, NULL);
    return siblings;
}

void siblings_free(Siblings *siblings)
{
    g_signal_handlers_disconnect_by_data(siblings->session, siblings);
    g_hash_table_unref(siblings->elders);
    g_free(siblings);
}

gboolean siblings_have_elder(const Siblings *siblings)
{
    return g_hash_table_size(siblings->elders) > 0;
}
