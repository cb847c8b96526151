#include "plugin/bridge/host-account.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/disk/duel-folders.h"
#include "plugin/core/disk/respelling.h"

HostAccount *host_account_new(const ParlourHost *host, void *data, const char *full_address,
                              const char *nickname)
{
    HostAccount *account = g_new0(HostAccount, 1);
    account->host = host;
    account->host_data = data;
    account->address = jid_bare(full_address);
    account->full_address = g_strdup(full_address);
    account->nickname = g_strdup(nickname);
    account->presence = presence_new();
    respelling_move_duels(full_address);
    return account;
}

void host_account_free(HostAccount *account)
{
    host_account_duels_changed(account);
    presence_free(account->presence);
    g_free(account->nickname);
    g_free(account->full_address);
    g_free(account->address);
    g_free(account);
}

gboolean host_account_is_contact(const HostAccount *account, const char *address)
{
    /* Some hosts keep rooms in the roster, which makes no contact of an occupant. */
    if (!address || !account->host->is_contact || presence_membership(account->presence, address))
        return FALSE;
    g_autofree char *bare = jid_bare(address);
    return account->host->is_contact(account->address, bare, account->host_data);
}

gboolean host_account_ignores(const HostAccount *account, const char *address)
{
    if (!address || !account->host->is_ignored)
        return FALSE;
    gboolean in_room = presence_membership(account->presence, address) != NULL;
    g_autofree char *peer = in_room ? jid_normalise(address) : jid_bare(address);
    return (!in_room || jid_resource(peer)) &&
           account->host->is_ignored(account->address,
                                     in_room ? PARLOUR_PEER_OCCUPANT : PARLOUR_PEER_CONTACT, peer,
                                     account->host_data);
}

static gboolean is_subscribed(const HostAccount *account, const char *contact)
{
    g_autofree char *bare = jid_bare(contact);
    return account->host->sees_presence &&
           account->host->sees_presence(account->address, bare, account->host_data);
}

gboolean host_account_knows_presence(const HostAccount *account, const char *contact)
{
    g_autoptr(GPtrArray) devices = presence_list(account->presence, contact);
    gboolean is_assumed = devices->len == 0 && presence_has_any(account->presence, contact);
    return !account->missed_presence && !is_assumed && is_subscribed(account, contact);
}

/* A probe without a subscription is answered "unsubscribed", which cancels a contact request that
 * is pending. It is needed only where presence came before we were loaded. */
gboolean host_account_may_send(const HostAccount *account, const char *stanza)
{
    g_autoptr(XmlNode) presence =
        g_str_has_prefix(stanza, "<presence") ? xml_parse(stanza, -1, NULL) : NULL;
    const char *to = xml_get(presence, "to");
    if (!to || !xml_is(presence, "type", "probe"))
        return TRUE;
    gboolean is_needed = account->missed_presence || presence_has_any(account->presence, to);
    return is_needed && (!account->host->sees_presence || is_subscribed(account, to));
}

char *host_account_check_limit(const HostAccount *account, const char *address)
{
    if (!presence_may_have_missed(account->presence, address))
        return NULL;
    return g_strdup_printf(
        _("Parlour has lost track of %s: it follows at most %d people in a room, "
          "and %d in all. Play in a smaller room, or leave a large one."),
        address, PRESENCE_MAX_OCCUPANTS, PRESENCE_MAX_ENTRIES);
}

gboolean host_account_has_open_duel(HostAccount *account, const char *peer)
{
    if (!account->open_duels)
        account->open_duels = duel_folder_list(account->address, DUELS_OPEN);
    for (guint i = 0; i < account->open_duels->len; i++) {
        if (!peer || duel_name_is_with(&g_array_index(account->open_duels, DuelName, i), peer))
            return TRUE;
    }
    return FALSE;
}

void host_account_duels_changed(HostAccount *account)
{
    g_clear_pointer(&account->open_duels, g_array_unref);
}
