/* What a duel's board says of the tournament that it counts in. `lobby` may be NULL. */
#pragma once

#include "plugin/core/room/lobby.h"
#include "plugin/shell/table/table-window.h"

/* FALSE if the match counts in none. */
gboolean tournament_strip_find(Lobby *lobby, Match *match, TournamentPlace *place);
/* A new string: the round, and the player's place. */
char *tournament_strip_describe(const TournamentPlace *place);
/* The message bar after a pairing's last game. */
void tournament_strip_show(TableWindow *window, Lobby *lobby, const TournamentPlace *place);
