/* What the core asks of the program that carries its stanzas. */
#pragma once

#include "base/xml.h"
#include "plugin/bridge/parlour.h"

/* Short names for the public interface's kinds. Zero is PARLOUR_PEER_NONE, and no conversation. */
typedef ParlourPeerKind PeerKind;
#define PEER_CONTACT PARLOUR_PEER_CONTACT
#define PEER_OCCUPANT PARLOUR_PEER_OCCUPANT
#define PEER_ROOM PARLOUR_PEER_ROOM

/* A line of ordinary conversation, as plain text after decryption. One message may come several
 * times and by several ways: live, from offline storage, as a carbon copy, from the archive. */
typedef struct {
    PeerKind kind;
    const char *peer; /* normalised; for the owner's own line, whom it went to */
    const char *nick; /* who spoke in a room; otherwise NULL */
    /* Never NULL. It lacks what a reply marks as its quotation; of a reaction it is the emoji. */
    const char *text;
    /* Each may be NULL. The server's id is the same by every way, but new if the sender repeats the
     * stanza. The sender's id is the same then too, but may be used again for another line. */
    const char *id;
    const char *origin_id;
    const char *replaces; /* the `origin_id` of the line that this one corrects, or NULL */
    /* The message that it answers or reacts to, or NULL. One of ours is named by its ticket, except
     * in a room. */
    const char *reply_to;
    gint64 sent_at; /* in Unix milliseconds by the server's clock, or 0 if it came live */
    gboolean is_reaction;
    gboolean is_unreadable; /* it is encrypted and could not be read; `text` is empty */
    gboolean is_own;        /* the owner wrote it, on any device; never a line that we said */
    gboolean waited;        /* on the server, in offline storage or in the archive */
    gboolean is_copy;       /* history that a room or the host repeats: only for showing */
    gboolean unlistened;    /* it came before `listen` took effect, which brings a copy of it */
} ChatLine;

typedef enum {
    FATE_LEFT,    /* it has gone to the server; it may still bounce, even days later */
    FATE_HELD,    /* the host did not send it and will not, as when a key is undecided */
    FATE_BOUNCED, /* it came back as an error */
} FateKind;

/* What became of a line that has a ticket. None comes if the connection or the process ends first.
 */
typedef struct {
    const char *ticket;
    FateKind kind;
    /* Of a bounce. */
    const char *from;      /* normalised, with the resource or nick that the error has */
    const char *condition; /* such as "service-unavailable", or NULL */
    gboolean is_temporary; /* the error's type is "wait" */
} Fate;

/* Throughout, `account` is the account's bare address. All but `send` may be NULL. */
typedef struct {
    void (*send)(const char *account, const char *stanza, void *data);
    /* A line of plain text for the player's own view of that conversation. */
    void (*note)(const char *account, PeerKind kind, const char *peer, const char *text,
                 void *data);
    /* An ordinary chat message from the player. */
    void (*chat)(const char *account, PeerKind kind, const char *peer, const char *text,
                 void *data);
    void (*show_conversation)(const char *account, PeerKind kind, const char *peer, void *data);
    /* Like `chat`, but kept out of the player's own transcript. A host that has this also calls
     * core_hear(). It calls core_tell_fate() with FATE_LEFT or FATE_HELD, at once or later, and
     * gives core_receive() a bounce with `ticket` as its id. */
    void (*say)(const char *account, PeerKind kind, const char *peer, const char *text,
                const char *ticket, void *data);
    /* Whether core_hear() is wanted for all of that conversation, beginning with its last lines. */
    void (*listen)(const char *account, PeerKind kind, const char *peer, gboolean wanted,
                   void *data);
    /* The player has read that conversation at the board. */
    void (*mark_read)(const char *account, PeerKind kind, const char *peer, void *data);
    /* Asks for the conversation's privacy, or with a `path` to send that file. The host calls
     * core_answer(), at once or later. */
    void (*ask)(const char *account, PeerKind kind, const char *peer, const char *path,
                const char *ticket, void *data);
    /* It sends <iq/>, and passes the answers to core_receive(). */
    gboolean passes_iq;
} CoreHost;

/* All zero if the time ran out, the account went offline, or the host cannot ask. */
typedef struct {
    const XmlNode *iq; /* of type result or error, from the address that was asked */
    ParlourPrivacy privacy;
    gboolean sent;
} Answer;
