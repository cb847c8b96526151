/* The menus: the plugin's entries first, then the chat's own. */
#pragma once

#include "client/chat/chat.h"

GMenuModel *menus_new_add(void);
GMenuModel *menus_new_games(Chat *chat);
GMenuModel *menus_new_main(void);
/* For a row of the sidebar, and the heading of its conversation. */
GMenuModel *menus_new_for_peer(Chat *chat, ParlourPeerKind kind, const char *address);
/* For a row of a room's list. */
GMenuModel *menus_new_for_occupant(Chat *chat, const char *address);
