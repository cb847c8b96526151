/* The line of conversation that a <message/> carries, by whichever way it came. */
#pragma once

#include "base/xml.h"

#define NS_ARCHIVE "urn:xmpp:mam:2"
#define NS_CARBONS "urn:xmpp:carbons:2"
#define NS_REACTIONS "urn:xmpp:reactions:0"

typedef enum {
    CHAT_DIRECT, /* live, or from offline storage */
    CHAT_CARBON,
    CHAT_ARCHIVE, /* the account's own */
} ChatWay;

/* Any string may be NULL. Those that are const point into the stanza. */
typedef struct {
    ChatWay way;
    const char *query_id; /* of CHAT_ARCHIVE */
    char *from;           /* normalised, like `to` */
    char *to;
    /* Without what a reply marks as its quotation. Of a reaction it is the emoji, of an unreadable
     * line it is empty, and it is NULL if the stanza holds no line. */
    char *text;

    const char *id; /* given by the account's server, or by the room */
    const char *origin_id;
    const char *replaces;
    const char *reply_to;
    gint64 sent_at; /* in Unix milliseconds; 0 unless it waited on the server */

    gboolean has_body;
    gboolean is_own;        /* the account wrote it */
    gboolean is_by_parlour; /* and it is a game's line or a picture, not the owner's words */
    gboolean is_groupchat;  /* to all of a room */
    gboolean is_whisper;    /* marked as going through a room to one occupant */
    gboolean is_headline;
    gboolean is_history; /* that a room tells to everyone who joins */
    gboolean is_reaction;
    gboolean is_encrypted;
    gboolean is_unreadable;
} ChatMessage;

/* `account` is bare and normalised. `shown` is the text after the host's decryption, or NULL for
 * the stanza's own. A wrapper is opened only if it comes from the account itself. */
void chat_message_read(ChatMessage *read, const XmlNode *stanza, const char *account,
                       const char *shown);
void chat_message_clear(ChatMessage *read);
/* Whether a game chose this id. It may be NULL. */
gboolean chat_id_is_parlours(const char *id);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChatMessage, chat_message_clear)
