/* The XMPP stanzas around our messages. */
#pragma once

#include "base/xml.h"

/* A stanza may bounce without its payload, so its id says whose it was and how it went. */
#define STANZA_ID_PREFIX "parlour-"

typedef enum {
    ROUTE_DIRECT,  /* to an account's address */
    ROUTE_PRIVATE, /* to one occupant */
    ROUTE_ROOM,    /* to all occupants */
} Route;

typedef enum {
    STANZA_OTHER,
    STANZA_PAYLOAD,
    STANZA_BOUNCE,
    STANZA_PRESENCE,
} StanzaKind;

typedef struct {
    StanzaKind kind;
    XmlNode *root;
    char *from; /* normalised */

    const XmlNode *payload;
    gboolean to_room;     /* it was groupchat, or bounces groupchat */
    gboolean forbidden;   /* a bounce for want of permission, not of a recipient */
    gboolean too_fast;    /* a bounce by a rate limit */
    gboolean unreachable; /* a bounce for want of the other server */
} Stanza;

/* Never fails: what we cannot use, carbon copies and room history included, is STANZA_OTHER. */
void stanza_read(const char *text, Stanza *stanza);
void stanza_clear(Stanza *stanza);

/* A new id for a line of conversation that goes by this route, by which its fate is told. */
char *stanza_new_ticket(Route route);
gboolean stanza_id_is_ticket(const char *id);

char *stanza_wrap(const XmlNode *payload, Route route, const char *to);
/* A line that everyone in the room can read. */
char *stanza_room_line(const char *room, const char *text);
/* An ordinary message that shows the picture at this address. */
char *stanza_picture(const char *url, Route route, const char *to, const char *id);
/* Enters the room again as `occupant`, without its history. */
char *stanza_rejoin(const char *occupant);
char *stanza_probe(const char *contact);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stanza, stanza_clear)
