/* How a duel's messages reach the other side: where the peer is, and which way leads there. */
#pragma once

#include "plugin/core/account.h"
#include "plugin/core/match/match-file.h"

typedef struct PeerRoute PeerRoute;

/* It goes on from what `file` holds; a new match then calls peer_route_aim(). */
PeerRoute *peer_route_new(Account *account, Duel *duel, MatchFile *file);
void peer_route_free(PeerRoute *route);
/* `address` is the peer's device or nick, or NULL while that is not known. */
void peer_route_aim(PeerRoute *route, const char *address, gboolean is_contact);

/* What each ringing carries, where we lend a seat. */
void peer_route_set_link(PeerRoute *route, const char *link);

gboolean peer_route_may_be_peer(const PeerRoute *route, const Message *message,
                                const Origin *origin);
/* Sends all that the duel has to say. */
void peer_route_send(PeerRoute *route);
/* Gives the duel a message, if it may be the peer's. */
Receipt peer_route_receive(PeerRoute *route, const Message *message, const Origin *origin);
/* TRUE if the peer may be back, so that an answer is worth waiting for. */
gboolean peer_route_notice(PeerRoute *route, const PeerEvent *event);
/* For after anything that may have changed whether we can send. */
void peer_route_refresh(PeerRoute *route);
/* Nothing could be sent for a while, up to now. */
void peer_route_note_absence(PeerRoute *route);
void peer_route_tick(PeerRoute *route);
gint64 peer_route_deadline(const PeerRoute *route);
void peer_route_go_public(PeerRoute *route);

/* Bare: the contact, or the room. */
const char *peer_route_counterpart(const PeerRoute *route);
/* The peer's device or nick, or NULL. */
const char *peer_route_address(const PeerRoute *route);
/* NULL outside rooms, and while we are not in it. */
const Membership *peer_route_room(const PeerRoute *route);
gboolean peer_route_may_speak(const PeerRoute *route);
/* Whether our clicks go privately to spare the room, and it falls to us to show them there. */
gboolean peer_route_owes_snapshots(const PeerRoute *route);
gboolean peer_route_is_online(const PeerRoute *route);
/* Whether the wait is over, and the line is known to have been good at its end. */
gboolean peer_route_may_claim(const PeerRoute *route);
gboolean peer_route_peer_is_around(const PeerRoute *route);
gboolean peer_route_nobody_rings(const PeerRoute *route);
/* Nobody rings, or the contact is offline. */
gboolean peer_route_only_chat_reaches(const PeerRoute *route);
gboolean peer_route_needs_public(const PeerRoute *route);
gboolean peer_route_is_blocked(const PeerRoute *route);
