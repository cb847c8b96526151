/* What the core asks of the program that carries its stanzas. */
#pragma once

#include "base/xml.h"
#include "plugin/bridge/parlour.h"

/* Short names for the public interface's kinds. Zero is PARLOUR_PEER_NONE, and no conversation. */
typedef ParlourPeerKind PeerKind;
#define PEER_CONTACT PARLOUR_PEER_CONTACT
#define PEER_OCCUPANT PARLOUR_PEER_OCCUPANT
#define PEER_ROOM PARLOUR_PEER_ROOM

/* A line of ordinary conversation, as plain text after decryption. */
typedef struct {
    PeerKind kind;
    const char *peer; /* normalised */
    const char *nick; /* who spoke in a room; otherwise NULL */
    const char *text;
    const char *id; /* the same each time that this message is delivered, or NULL */
    gboolean is_own;
    gboolean waited;  /* on the server */
    gboolean is_copy; /* a carbon, an archive result, a correction or history: only for showing */
    gboolean unlistened; /* it came before `listen` took effect, which brings a copy of it */
} ChatLine;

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
     * core_hear(). */
    void (*say)(const char *account, PeerKind kind, const char *peer, const char *text, void *data);
    /* Whether core_hear() is wanted for all of that conversation, beginning with its last lines. */
    void (*listen)(const char *account, PeerKind kind, const char *peer, gboolean wanted,
                   void *data);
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
