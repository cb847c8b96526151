/* Somebody else's duel in a room, live and read-only. */
#pragma once

#include "plugin/core/room/room-duels.h"
#include "plugin/shell/table/table-window.h"

#define WATCH_TYPE_WINDOW (watch_window_get_type())
G_DECLARE_FINAL_TYPE(WatchWindow, watch_window, WATCH, WINDOW, TableWindow)

/* Shows the listed duel, or raises the window that already does. */
void watch_window_open(RoomDuels *room_duels, const Listing *listing);
void watch_window_close_all(void);
