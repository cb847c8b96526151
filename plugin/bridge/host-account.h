/* One of the host's accounts while it is online. */
#pragma once

#include "base/presence.h"
#include "plugin/bridge/parlour.h"

typedef struct {
    const ParlourHost *host;
    void *host_data;
    char *address; /* bare */
    char *full_address;
    char *nickname;
    Presence *presence;
    gboolean missed_presence; /* the host was online before we were loaded, and cannot list it */
    gboolean told_limit;
    GArray *open_duels; /* of DuelName; NULL until the disk is next read */
} HostAccount;

HostAccount *host_account_new(const ParlourHost *host, void *data, const char *full_address,
                              const char *nickname);
void host_account_free(HostAccount *account);

/* These two take any address, or NULL. */
gboolean host_account_is_contact(const HostAccount *account, const char *address);
gboolean host_account_ignores(const HostAccount *account, const char *address);
/* Whether having no presence of that contact shows that they are offline. */
gboolean host_account_knows_presence(const HostAccount *account, const char *contact);
/* FALSE for a stanza that would harm the chat. */
gboolean host_account_may_send(const HostAccount *account, const char *stanza);
/* A new sentence if the address is unknown only because too many are online, or else NULL. */
char *host_account_check_limit(const HostAccount *account, const char *address);

/* With that contact or in that room, or with anybody for NULL. */
gboolean host_account_has_open_duel(HostAccount *account, const char *peer);
/* The answer above is remembered until this is called. */
void host_account_duels_changed(HostAccount *account);
