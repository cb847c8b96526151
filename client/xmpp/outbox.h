/* Chat lines on their way. Each is followed by a ping, of our server or of its room, and is kept
 * until that is answered. One that a lost connection or room leaves in doubt is sent again under
 * the same id (XEP-0359), unless the room's history shows that it arrived.
 *
 * Signals:
 *   "taken" (const char *id): the server or the room has the line.
 *   "given-up" (const char *id, const char *peer, const char *text): it may not have arrived, and
 *     is not sent again. `peer` is a bare address, or an occupant's.
 *   "bounced": likewise, for one that came back as an error.
 */
#pragma once

#include "client/xmpp/room.h"

#define OUTBOX_TYPE (outbox_get_type())
G_DECLARE_FINAL_TYPE(Outbox, outbox, PARLOUR, OUTBOX, GObject)

Outbox *outbox_new(Session *session);
/* `room` is NULL for a contact; otherwise `to` is that room or one of its occupants. Gives the
 * line's id, which is made up if `id` is NULL and lasts until the outbox next hears something. */
const char *outbox_say(Outbox *outbox, Room *room, const char *to, const char *text,
                       const char *id);
/* The same for a copy of a ready-made message. */
void outbox_send(Outbox *outbox, Room *room, const XmlNode *message);
/* Blocks for up to two seconds until every line is taken, and gives up those that are not. The
 * session's signals are emitted meanwhile. */
void outbox_finish(Outbox *outbox);
