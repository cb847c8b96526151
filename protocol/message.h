/* The element that a stanza carries. docs/reference/protocol.md describes each kind. */
#pragma once

#include "protocol/game/attributes.h"
#include "protocol/game/terms.h"
#include "protocol/signing.h"

/* Names and values together. Real ones stay under 1,200 bytes with a short nick. */
#define MESSAGE_MAX_BYTES 4096
#define MESSAGE_MAX_LATE 3
/* Any JSON or JavaScript number holds it. */
#define MESSAGE_MAX_COUNTER G_GUINT64_CONSTANT(9007199254740991)

typedef enum {
    MESSAGE_CHALLENGE,
    MESSAGE_RINGING,
    MESSAGE_DECLINE,
    MESSAGE_CANCEL,
    MESSAGE_ACCEPT,
    MESSAGE_CONFIRM,
    MESSAGE_HERE,
    MESSAGE_PLAY,
    MESSAGE_OFFER,
    MESSAGE_END,
    MESSAGE_ACK,
    MESSAGE_LIST,
    MESSAGE_LISTING,
    MESSAGE_WATCH,
    MESSAGE_SNAPSHOT,
    MESSAGE_AWAY,
    MESSAGE_KINDS,
} MessageKind;

/* Moves from the first on, and one player's link for the last of them. */
typedef struct {
    Move moves[MAX_MOVES];
    guint count;
    Link link;
} Progress;

/* What every kind has in common; the rest is read from `element`. */
typedef struct {
    MessageKind kind;
    const XmlNode *element;
    GameId id;
    Player by; /* PLAYER_NONE in a kind that is not signed */
    guint64 counter;
    gboolean has_progress;
    guint8 cells[MAX_MOVES]; /* only the game knows how many make a move */
    guint cells_size;
    Link link;
    guint late_clicks; /* of its sender, in a row */
} Message;

/* FALSE for an unknown kind or a malformed message. `element` must outlive `message`. */
gboolean message_read(const XmlNode *element, Message *message);

/* `id` may be NULL. */
XmlNode *message_new(MessageKind kind, const GameId *id);
Progress message_progress(const Message *message, const Rules *rules);
void message_set_progress(XmlNode *element, const Rules *rules, const Move *moves, guint count,
                          const Link *link);
/* For a listing or a snapshot. */
void message_show_terms(XmlNode *element, const GameTerms *terms, Series series);
/* The last step in making a signed message. */
void message_seal(XmlNode *element, Player by, guint64 counter, const Signer *signer);
MessageKind message_kind(const XmlNode *element);

/* Whether `progress` holds its owner's true link. */
gboolean progress_is_proven(const Progress *progress, const GameId *id, Player owner,
                            const Link *commitment);
/* Whether the shorter list is the start of the longer. */
gboolean progress_agrees(const Progress *progress, const Move *moves, guint count);
