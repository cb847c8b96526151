/* Answers the game process's questions about the host's contacts and their avatars. */
#pragma once

#include "plugin/bridge/child.h"
#include "plugin/bridge/host-account.h"

/* `accounts` has a HostAccount for each that is online. */
void host_people_send_contacts(Child *child, GHashTable *accounts);
void host_people_send_avatar(Child *child, const HostAccount *account, const char *peer);
