/* One of the host's accounts while it is online. */
#pragma once

#include "base/presence.h"

typedef struct {
    char *address; /* bare */
    char *full_address;
    char *nickname;
    Presence *presence;
    GArray *open_duels; /* of ShelvedDuel; NULL until the disk is next read */
} HostAccount;

HostAccount *host_account_new(const char *full_address, const char *nickname);
void host_account_free(HostAccount *account);

/* With that contact or in that room, or with anybody for NULL. */
gboolean host_account_has_open_duel(HostAccount *account, const char *peer);
/* The answer above is remembered until this is called. */
void host_account_duels_changed(HostAccount *account);
