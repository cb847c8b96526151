/* What the core asks of the program that carries its stanzas. */
#pragma once

typedef enum {
    PEER_CONTACT,  /* a bare address */
    PEER_OCCUPANT, /* room/nick */
    PEER_ROOM,     /* a room's bare address */
} PeerKind;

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
} CoreHost;
