/* How a duel's messages reach the other side: where the peer is, and which way leads there. */
#pragma once

#include "plugin/core/account.h"
#include "plugin/core/match/storing.h"

typedef struct Routing Routing;

/* It goes on from what `storing` holds; a new match then calls routing_aim(). */
Routing *routing_new(Account *account, Duel *duel, Storing *storing);
void routing_free(Routing *routing);
/* `address` is the peer's device or nick, or NULL while that is not known. */
void routing_aim(Routing *routing, gboolean in_room, const char *address, gboolean is_contact);

/* Sends all that the duel has to say. */
void routing_send(Routing *routing);
/* Gives the duel a message, if it may be the peer's. */
Receipt routing_receive(Routing *routing, const Message *message, const Origin *origin);
/* TRUE if the peer may be back, so that an answer is worth waiting for. */
gboolean routing_notice(Routing *routing, const News *news);
/* For after anything that may have changed whether we can send. */
void routing_refresh(Routing *routing);
/* Nothing could be sent for a while, up to now. */
void routing_note_absence(Routing *routing);
void routing_tick(Routing *routing);
gint64 routing_deadline(const Routing *routing);
void routing_go_public(Routing *routing);

/* Bare: the contact, or the room. */
const char *routing_counterpart(const Routing *routing);
/* The peer's device or nick, or NULL. */
const char *routing_address(const Routing *routing);
/* As in MatchView. `kind` may be NULL. */
const char *routing_peer(const Routing *routing, PeerKind *kind);
gboolean routing_is_in_room(const Routing *routing);
/* NULL outside rooms, and while we are not in it. */
const Membership *routing_room(const Routing *routing);
gboolean routing_may_speak(const Routing *routing);
/* Whether our clicks go privately to spare the room, and it falls to us to show them there. */
gboolean routing_owes_snapshots(const Routing *routing);
gboolean routing_is_online(const Routing *routing);
/* Whether the wait is over, and the line is known to have been good at its end. */
gboolean routing_may_claim(const Routing *routing);
gboolean routing_peer_is_around(const Routing *routing);
gboolean routing_nobody_rings(const Routing *routing);
/* Nobody rings, or the contact is offline. */
gboolean routing_only_chat_reaches(const Routing *routing);
gboolean routing_needs_public(const Routing *routing);
gboolean routing_is_blocked(const Routing *routing);
