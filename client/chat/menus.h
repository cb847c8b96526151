/* The menus: the plugin's entries first, then the chat's own. */
#pragma once

#include "client/chat/plugin.h"
#include "client/xmpp/contacts.h"
#include "client/xmpp/room.h"

GMenuModel *menus_new_add(void);
GMenuModel *menus_new_games(Plugin *plugin);
GMenuModel *menus_new_main(void);
/* For a row of the sidebar, and the heading of its conversation. `contact` may be NULL. */
GMenuModel *menus_new_for_peer(Plugin *plugin, ParlourPeerKind kind, const char *address,
                               const Contact *contact, gboolean reachable);
/* For a row of a room's list. */
GMenuModel *menus_new_for_occupant(Plugin *plugin, Room *room, const char *address);
