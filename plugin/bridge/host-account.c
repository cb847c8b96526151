#include "plugin/bridge/host-account.h"

#include "base/jid.h"
#include "plugin/core/disk/respelling.h"
#include "plugin/core/disk/shelf.h"

HostAccount *host_account_new(const char *full_address, const char *nickname)
{
    HostAccount *account = g_new0(HostAccount, 1);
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

gboolean host_account_has_open_duel(HostAccount *account, const char *peer)
{
    if (!account->open_duels)
        account->open_duels = shelf_list(account->address, SHELF_OPEN);
    for (guint i = 0; i < account->open_duels->len; i++) {
        if (!peer || shelf_is_with(&g_array_index(account->open_duels, ShelvedDuel, i), peer))
            return TRUE;
    }
    return FALSE;
}

void host_account_duels_changed(HostAccount *account)
{
    g_clear_pointer(&account->open_duels, g_array_unref);
}
