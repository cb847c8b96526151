/* One of the host's accounts while it is online. */
#pragma once

#include "plugin/bridge/presence.h"

typedef struct {
    char *address; /* bare */
    char *full_address;
    char *nickname;
    Presence *presence;
    GArray *open_duels; /* of KeptDuel; NULL until the disk is next read */
} Account;

Account *account_new(const char *full_address, const char *nickname);
void account_free(Account *account);

/* With that contact or in that room, or with anybody for NULL. */
gboolean account_has_open_duel(Account *account, const char *peer);
/* The answer above is remembered until this is called. */
void account_duels_changed(Account *account);
