/* Keeps rooms' passwords in the desktop's keyring. With no keyring, a room asks each time. */
#pragma once

#include "client/xmpp/room.h"

/* Joins with the password that was kept. If that cannot be had, and the keyring or `has_password`
 * says that there is one, the room asks for it instead. */
void room_keyring_join(Room *room, const char *account, const char *nick, gboolean has_password);
/* For a room that has let us in. */
void room_keyring_keep(Room *room, const char *account);
void room_keyring_forget(Room *room, const char *account);
