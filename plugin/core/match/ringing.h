/* How the devices that a challenge went to have replied. */
#pragma once

#include "protocol/duel/duel.h"

typedef struct Ringing Ringing;

Ringing *ringing_new(void);
void ringing_free(Ringing *ringing);
/* The challenge leaves only now. */
void ringing_restart(Ringing *ringing);

/* A `ringing` or a `decline`. */
void ringing_hear(Ringing *ringing, const Message *reply, const char *device);
void ringing_note_departure(Ringing *ringing, const char *device);
/* Back online, a device may be asked again. */
void ringing_note_arrival(Ringing *ringing, const char *device);

/* Adds to `devices` those that ring, and takes out those that refused. */
void ringing_correct(const Ringing *ringing, GPtrArray *devices);
/* Why the challenge is over, or CLOSE_NONE. `devices` is how many are known to be online,
 * or G_MAXUINT if any number may share one address. */
CloseReason ringing_verdict(const Ringing *ringing, guint devices);
/* Whether the time for a first ring has passed without one. */
gboolean ringing_is_silent(const Ringing *ringing);
gint64 ringing_deadline(const Ringing *ringing);
