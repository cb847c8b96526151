#include "plugin/bridge/account.h"

#include "plugin/core/kept.h"
#include "protocol/jid.h"

Account *account_new(const char *full_address, const char *nickname)
{
    Account *account = g_new0(Account, 1);
    account->address = jid_bare(full_address);
    account->full_address = g_strdup(full_address);
    account->nickname = g_strdup(nickname);
    account->presence = presence_new();
    return account;
}

void account_free(Account *account)
{
    account_duels_changed(account);
    presence_free(account->presence);
    g_free(account->nickname);
    g_free(account->full_address);
    g_free(account->address);
    g_free(account);
}

gboolean account_has_open_duel(Account *account, const char *peer)
{
    if (!account->open_duels)
        account->open_duels = kept_list(account->address, KEPT_OPEN);
    for (guint i = 0; i < account->open_duels->len; i++) {
        if (!peer || kept_is_with(&g_array_index(account->open_duels, KeptDuel, i), peer))
            return TRUE;
    }
    return FALSE;
}

void account_duels_changed(Account *account)
{
    g_clear_pointer(&account->open_duels, g_array_unref);
}
