/* Who is online, as one account's presence stanzas tell it. Addresses may be spelt in any way. */
#pragma once

#include "base/xml.h"

/* Anybody can send presence, so only this many devices and occupants are remembered. */
#define PRESENCE_MAX_ENTRIES 50000
/* Of one room, besides ourselves. */
#define PRESENCE_MAX_OCCUPANTS 10000
/* In bytes. */
#define PRESENCE_MAX_SITE 200

typedef struct Presence Presence;

/* Our own place in a room. */
typedef struct {
    char *nick;
    gboolean is_visitor;
    gboolean is_member; /* or an admin or an owner */
    /* A room does not say what it forbids until a stanza bounces: whoever sees that sets these. */
    gboolean forbids_speech;
    gboolean forbids_private;
} Membership;

typedef enum {
    PRESENCE_SAME,
    PRESENCE_CONTACT_CAME,  /* with one more device */
    PRESENCE_OCCUPANT_CAME, /* to a room that we are in */
    PRESENCE_JOINED,        /* we are in the room now */
    PRESENCE_CHANGED,       /* an occupant listed as we join, or our nick or voice */
    PRESENCE_LEFT,          /* the sender is gone, or has another nick; a bare one stands for all */
} PresenceChange;

typedef struct {
    PresenceChange change;
    gboolean is_self;     /* it is about us in a room */
    const char *new_nick; /* with PRESENCE_LEFT; points into the stanza */
} PresenceNews;

Presence *presence_new(void);
void presence_free(Presence *presence);
void presence_clear(Presence *presence);

/* Takes in any <presence/>. An error means that a contact is gone. From a room it only refuses
 * something, such as a nick that is somebody else's. */
PresenceNews presence_update(Presence *presence, const XmlNode *stanza);
/* For a contact who is online with devices that we do not know. */
PresenceChange presence_assume_online(Presence *presence, const char *address);

/* A device or an occupant. `address` may be NULL. */
gboolean presence_has(const Presence *presence, const char *address);
gboolean presence_is_visitor(const Presence *presence, const char *address);
/* Or an admin or an owner of the room. */
gboolean presence_is_member(const Presence *presence, const char *occupant);
/* An occupant's bare address if the room shows it, or else NULL. */
const char *presence_real_address(const Presence *presence, const char *occupant);
/* A digest of their room and their occupant id, or NULL. */
char *presence_occupant_key(const Presence *presence, const char *occupant);
/* What tells an occupant from the next holder of their nick, as text to store: digests of their
 * real address and their occupant id, where the room gives those, and of this one stay in the room.
 * NULL for somebody who is not there. */
char *presence_identity(const Presence *presence, const char *occupant);
/* Either may be NULL, which matches nobody. */
gboolean identities_match(const char *one, const char *other);
/* Whether it will still match once they or we have left the room and come back. */
gboolean identity_outlasts_stay(const char *identity);
/* Whether a contact, a room or an occupant that is not known may have come past a limit. */
gboolean presence_may_have_missed(const Presence *presence, const char *address);
/* These take a full address for its bare one. */
gboolean presence_has_any(const Presence *presence, const char *bare);
/* The full addresses under it, normalised and oldest first, in an array that owns them. */
GPtrArray *presence_list(const Presence *presence, const char *bare);
/* NULL unless we are in the room. */
Membership *presence_membership(const Presence *presence, const char *room);
gboolean membership_may_speak(const Membership *membership);
/* The bare addresses of the contacts who are online and of the rooms that we are in. */
GPtrArray *presence_list_peers(const Presence *presence);

/* A bot that lends seats names its site in its presence. `address` is bare, or room/nick. */
typedef void (*LenderFound)(const char *address, const char *site, void *data);
void presence_foreach_lender(const Presence *presence, LenderFound found, void *data);
/* A NULL site adds nothing. */
void presence_add_site(XmlNode *stanza, const char *site);

/* Only what presence_update() reads of a stanza, or NULL if it says nothing of who is online. */
XmlNode *presence_compact(const XmlNode *stanza);
XmlNode *presence_of_occupant(const char *room, const char *nick, const char *role, gboolean self);
/* Stanzas, as text, that tell another tracker all that this one knows. */
GPtrArray *presence_replay(const Presence *presence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Presence, presence_free)
