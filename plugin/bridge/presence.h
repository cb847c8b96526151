/* Who is online for one account. The game process starts long after their presence came in. */
#pragma once

#include "base/xml.h"

/* Anybody can send presence, so only this many devices and occupants are remembered. */
#define PRESENCE_MAX_ENTRIES 10000

typedef struct Presence Presence;

typedef enum {
    ARRIVAL_NONE,
    ARRIVAL_CONTACT,  /* they had no device online before */
    ARRIVAL_SELF,     /* we joined a room */
    ARRIVAL_OCCUPANT, /* somebody joined a room that we are in */
} Arrival;

Presence *presence_new(void);
void presence_free(Presence *presence);

/* Only what the games need of a <presence/>, or NULL if it says nothing of who is online. */
XmlNode *presence_compact(const XmlNode *stanza);
XmlNode *presence_of_occupant(const char *room, const char *nick, const char *role, gboolean self);

/* Takes in what one of the two above gave. */
Arrival presence_update(Presence *presence, const XmlNode *compact);
/* For a contact who is online with devices that we do not know. */
Arrival presence_assume_online(Presence *presence, const char *address);

/* These take full addresses too. Our nick is NULL unless we are in the room. */
const char *presence_own_nick(const Presence *presence, const char *room);
gboolean presence_has_occupant(const Presence *presence, const char *occupant);

/* Stanzas, as text, that tell all that is known. */
GPtrArray *presence_replay(const Presence *presence);
/* The bare addresses of the contacts who are online and of the rooms that we are in. */
GPtrArray *presence_list_peers(const Presence *presence);
