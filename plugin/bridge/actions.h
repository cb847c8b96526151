/* The actions that a host can run, and the menus that offer them. */
#pragma once

#include <glib.h>

#include "plugin/bridge/parlour.h"

#define ACTIONS_KIND_COUNT (PARLOUR_PEER_ROOM + 1)

/* An array of ParlourMenuEntry, in the language of the moment. */
GArray *actions_build_menu(ParlourPeerKind kind);
/* Likewise the words of /parlour, each with a sentence of help. */
GArray *actions_build_commands(void);
gboolean actions_exists(const char *action);
/* Why the action does not go with that kind of peer, or NULL if it does. */
const char *actions_check_peer(const char *action, ParlourPeerKind kind);
