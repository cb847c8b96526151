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

void targets_insert(GArray *targets, guint index, const char *server)
{
    g_autoptr(GNetworkAddress) address =
        G_NETWORK_ADDRESS(g_network_address_parse(server, CREDENTIALS_DEFAULT_PORT, NULL));
    if (!address)
        return;
    const char *host = g_network_address_get_hostname(address);
    guint16 port = g_network_address_get_port(address);
    /* A port does not say which kind it is. */
    const Target both[] = {{g_strdup(host), port, FALSE}, {g_strdup(host), port, TRUE}};
    g_array_insert_vals(targets, index, both, G_N_ELEMENTS(both));
}

GArray *targets_find(const Credentials *account, GResolver *resolver, GCancellable *cancellable)
{
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(Target));
    g_array_set_clear_func(targets, target_clear);
    if (account->server)
        targets_insert(targets, 0, account->server);
    else
        add_from_dns(targets, strchr(account->address, '@') + 1, resolver, cancellable);
    return targets;
}
