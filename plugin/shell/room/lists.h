/* What each list of the room's window shows. */
#pragma once

#include "plugin/core/room/lobby.h"
#include "plugin/shell/room/rows.h"

/* The keys are nicks, for "win.accept", "win.unseek" and "win.challenge". */
void list_waiting(Rows *rows, Lobby *lobby);
void list_people(Rows *rows, Lobby *lobby);
/* The key, for "win.watch", is listing_key(). */
void list_playing(Rows *rows, Lobby *lobby, RoomDuels *room_duels);
char *listing_key(const Listing *listing);
void list_results(Rows *rows, Evening *evening);
void list_tonight(Rows *rows, Evening *evening);
void list_tournament(Rows *rows, Evening *evening);
