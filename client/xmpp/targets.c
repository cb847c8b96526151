#include "client/xmpp/targets.h"

#include <string.h>

static void target_clear(void *target)
{
    g_free(((Target *)target)->host);
}

static void add(GArray *targets, const char *host, guint16 port, gboolean direct_tls)
{
    Target target = {g_strdup(host), port, direct_tls};
    g_array_append_val(targets, target);
}

/* The two kinds of record count as one list. */
static void add_from_dns(GArray *targets, const char *domain, GResolver *resolver,
                         GCancellable *cancellable)
{
    GList *plain =
        g_resolver_lookup_service(resolver, "xmpp-client", "tcp", domain, cancellable, NULL);
    GList *secure =
        g_resolver_lookup_service(resolver, "xmpps-client", "tcp", domain, cancellable, NULL);
    for (GList *starttls = plain, *direct = secure; starttls || direct;) {
        gboolean is_direct = direct && (!starttls || g_srv_target_get_priority(direct->data) <
                                                         g_srv_target_get_priority(starttls->data));
        GList **next = is_direct ? &direct : &starttls;
        add(targets, g_srv_target_get_hostname((*next)->data), g_srv_target_get_port((*next)->data),
            is_direct);
        *next = (*next)->next;
    }
    if (!plain)
        add(targets, domain, CREDENTIALS_DEFAULT_PORT, FALSE);
    g_resolver_free_targets(plain);
    g_resolver_free_targets(secure);
}

GArray *targets_find(const Credentials *account, GResolver *resolver, GCancellable *cancellable)
{
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(Target));
    g_array_set_clear_func(targets, target_clear);
    if (!account->server) {
        add_from_dns(targets, strchr(account->address, '@') + 1, resolver, cancellable);
        return targets;
    }
    /* A port does not say which kind it is. */
    g_autoptr(GNetworkAddress) server =
        G_NETWORK_ADDRESS(g_network_address_parse(account->server, CREDENTIALS_DEFAULT_PORT, NULL));
    add(targets, g_network_address_get_hostname(server), g_network_address_get_port(server), FALSE);
    add(targets, g_network_address_get_hostname(server), g_network_address_get_port(server), TRUE);
    return targets;
}
