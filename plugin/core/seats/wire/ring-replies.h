/* How the devices that a challenge went to have replied. */
#pragma once

#include "protocol/duel/duel.h"

typedef struct RingReplies RingReplies;

RingReplies *ring_replies_new(void);
void ring_replies_free(RingReplies *replies);
/* The challenge leaves only now. */
void ring_replies_restart(RingReplies *replies);

/* A `ringing` or a `decline`. */
void ring_replies_hear(RingReplies *replies, const Message *reply, const char *device);
void ring_replies_note_departure(RingReplies *replies, const char *device);
/* Back online, a device may be asked again. */
void ring_replies_note_arrival(RingReplies *replies, const char *device);

/* Adds to `devices` those that ring, and takes out those that refused. */
void ring_replies_correct(const RingReplies *replies, GPtrArray *devices);
/* Why the challenge is over, or CLOSE_NONE. `devices` is how many are known to be online,
 * or G_MAXUINT if any number may share one address. */
CloseReason ring_replies_verdict(const RingReplies *replies, guint devices);
/* Whether the time for a first ring has passed without one. */
gboolean ring_replies_is_silent(const RingReplies *replies);
gint64 ring_replies_deadline(const RingReplies *replies);
