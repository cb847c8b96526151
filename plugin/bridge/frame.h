/* What the bridge and the game process say to each other.
 *
 * On the socket a frame is its length (4 bytes, big-endian, not counting themselves), its type
 * (1 byte), its number (4 bytes), and its four strings, each ended by a NUL. FRAME_HELLO must keep
 * this form in every version, so that a mismatch can be named.
 */
#pragma once

#include <glib.h>

#define FRAME_VERSION 3
#define FRAME_MAX_BYTES 65536

/* Where a frame has a peer, its number is the ParlourPeerKind, with flags above that. */
#define FRAME_KIND_MASK 0xff
typedef enum {
    FRAME_CAN_SAY = 1 << 8, /* FRAME_ONLINE */
    FRAME_PASSES_IQ = 1 << 9,
    FRAME_SEES_PRESENCE = 1 << 10, /* FRAME_RUN, FRAME_CONTACTS */
    FRAME_OWN = 1 << 11,           /* FRAME_HEAR */
    FRAME_WAITED = 1 << 12,
    FRAME_COPY = 1 << 13,
    FRAME_UNLISTENED = 1 << 14, /* it comes again, as a copy, after FRAME_LISTEN */
    FRAME_SENT = 1 << 15,       /* FRAME_ANSWER, FRAME_SAID */
    FRAME_REACTION = 1 << 16,   /* FRAME_HEAR */
    FRAME_UNREADABLE = 1 << 17,
} FrameFlag;

typedef enum {
    FRAME_HELLO, /* first, both ways; number: FRAME_VERSION; text: the release */

    /* To the game process. */
    FRAME_ONLINE,  /* account: the full address; label: the nickname */
    FRAME_OFFLINE, /* account */
    FRAME_RECEIVE, /* account; text: a stanza; number: whether a contact sent it */
    FRAME_RUN,     /* account, peer; text: the action, terms; label: their name */
    FRAME_RESUME,  /* account, peer: they are back, and there is a kept duel */
    FRAME_HEAR,    /* account, peer (in a room, the speaker), text; label: see line-label.h */
    FRAME_ANSWER,  /* account; label: the ticket; number: the ParlourPrivacy, or FRAME_SENT */
    FRAME_SAID,    /* account; label: the ticket; number: FRAME_SENT, unless it was held back */

    /* To the bridge. */
    FRAME_SEND,     /* account; text: a stanza */
    FRAME_NOTE,     /* account, peer, text */
    FRAME_CHAT,     /* account, peer, text */
    FRAME_SAY,      /* account, peer, text; label: a ticket */
    FRAME_ASK,      /* account, peer; label: a ticket; text: a file to send, or none for privacy */
    FRAME_LISTEN,   /* account, peer */
    FRAME_UNLISTEN, /* account, peer */
    FRAME_SHOW,     /* account, peer */
    FRAME_READ,     /* account, peer */
    FRAME_PROBLEM,  /* text */
    FRAME_IDLE,     /* nothing is left to do; number: how many frames have been read */

    /* The bridge asks; the game process answers, and tells of each change unasked. */
    FRAME_LIVE, /* number: whether a game or an invitation is under way */

    /* The game process asks, and the bridge answers with frames of the same type. */
    FRAME_CONTACTS, /* for each: account, peer, label: their name; then one with no peer */
    FRAME_AVATAR,   /* account, peer; in the answer, text: a file or none */

    FRAME_TYPE_COUNT,
} FrameType;

/* A string that is NULL when written is empty when read. */
typedef struct {
    FrameType type;
    guint32 number;
    const char *account;
    const char *peer;
    const char *text;
    const char *label;
} Frame;

typedef enum {
    FRAME_COMPLETE,
    FRAME_PARTIAL,
    FRAME_MALFORMED,
} FrameStatus;

/* Appends nothing, and gives FALSE, if the frame would be too large. */
gboolean frame_write(const Frame *frame, GByteArray *out);
/* Reads the first frame in `bytes`, and says how many it took. The strings point into `bytes`. */
FrameStatus frame_read(const guint8 *bytes, gsize size, Frame *frame, gsize *used);
