/* A room's evening: who waits, who plays, the results and the tournament. */
#pragma once

#include "plugin/core/room/lobby.h"

/* Shows it, or raises the window that already does. Unasked, it leaves the keyboard where it is. */
void room_window_present(Lobby *lobby, gboolean is_asked_for);
/* Whether the keyboard is in one of them. */
gboolean room_window_is_active(void);
/* Closes them all, and every duel that is being watched. */
void room_window_close_all(void);
