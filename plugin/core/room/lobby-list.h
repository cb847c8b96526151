/* One account's lobbies. A room has one while its window is open, while we wait or play there, and
 * for a moment when a latecomer asks for results that we hold. */
#pragma once

#include "plugin/core/pairing/invitations.h"
#include "plugin/core/room/lobby.h"

typedef struct LobbyList LobbyList;
typedef void (*LobbyListPresent)(Lobby *lobby, gboolean is_asked_for, void *data);

LobbyList *lobby_list_new(MatchList *matches, Invitations *invitations, LobbyListPresent present,
                          void *data);
void lobby_list_free(LobbyList *list);
void lobby_list_open(LobbyList *list, const char *room);

/* What only the list may do with a Lobby. Its further signals are "wants-window" () and
 * "dormant" (), as for a Match. */
Lobby *lobby_new(Account *account, MatchList *matches, const Policy *policy, const char *room);
void lobby_detach(Lobby *lobby);
/* Asks the others who is there and what they know. */
void lobby_greet(Lobby *lobby);
void lobby_show(Lobby *lobby);
gboolean lobby_is_shown(const Lobby *lobby);
void lobby_receive(Lobby *lobby, const XmlNode *element, const Origin *origin);
void lobby_notice(Lobby *lobby, const PeerEvent *event);
/* One of the account's matches has begun or ended, or the pacer has room again. */
void lobby_wake(Lobby *lobby);
/* Whether the lobby of its room has to know of this match. */
gboolean lobby_cares_for(Match *match);
gboolean match_keeps_player_busy(Match *match);
