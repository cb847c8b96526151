#include "plugin/hosts/profanity/subscriptions.h"

#include <string.h>

#include "base/jid.h"

static const char *attribute(const char **names, const char **values, const char *name)
{
    for (; *names; names++, values++) {
        if (g_str_equal(*names, name))
            return *values;
    }
    return NULL;
}

/* Only our own server may speak of the roster. */
static gboolean is_from_server(const char *from, const char *to)
{
    g_autofree char *account = to ? jid_bare(to) : NULL;
    g_autofree char *sender = from ? jid_normalise(from) : NULL;
    return !from || g_strcmp0(sender, account) == 0;
}

static void on_element(GMarkupParseContext *context, const char *name, const char **names,
                       const char **values, void *addresses, GError **error)
{
    const char *jid = attribute(names, values, "jid");
    const char *subscription = attribute(names, values, "subscription");
    if (g_str_equal(name, "iq") &&
        !is_from_server(attribute(names, values, "from"), attribute(names, values, "to"))) {
        g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT, "A stranger's");
    } else if (g_str_equal(name, "item") && jid) {
        g_autofree char *contact = jid_bare(jid);
        if (g_strcmp0(subscription, "to") == 0 || g_strcmp0(subscription, "both") == 0)
            g_hash_table_add(addresses, g_steal_pointer(&contact));
        else
            g_hash_table_remove(addresses, contact);
    }
}

/* As a stream, since a roster can be far larger than xml_parse() allows. */
void subscriptions_update(GHashTable *addresses, const char *iq)
{
    static const GMarkupParser parser = {.start_element = on_element};
    if (!strstr(iq, NS_ROSTER))
        return;
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, 0, addresses, NULL);
    g_markup_parse_context_parse(context, iq, -1, NULL);
}
