/* Who is online, as one account's presence stanzas tell it. Addresses are normalised. */
#pragma once

#include "protocol/stanza.h"

/* Of devices and occupants together; more are not noted. */
#define ROSTER_LIMIT 50000

typedef struct {
    char *nick; /* ours */
    gboolean is_visitor;
    /* A room does not say what it forbids until a stanza bounces. */
    gboolean forbids_speech;
    gboolean forbids_private;
} Room;

typedef struct Roster Roster;

Roster *roster_new(void);
void roster_free(Roster *roster);
void roster_clear(Roster *roster);

/* Takes in an arrival, a departure or a bounce, and says whether it was news. */
gboolean roster_update(Roster *roster, const Stanza *stanza);

gboolean roster_has(const Roster *roster, const char *address);
gboolean roster_has_any(const Roster *roster, const char *bare);
gboolean roster_is_visitor(const Roster *roster, const char *occupant);
/* The full addresses online under a bare one, in an array that owns them. */
GPtrArray *roster_list(const Roster *roster, const char *bare);
/* NULL unless we are in the room. `address` may be an occupant's. */
Room *roster_room(const Roster *roster, const char *address);
gboolean room_lets_us_speak(const Room *room);
