/* One line of an ordinary conversation, and what the stanza that carried it says of it. */
#pragma once

#include "base/chat-message.h"
#include "base/presence.h"
#include "plugin/bridge/parlour.h"

/* Longer lines are cut. */
#define RELAYED_LINE_MAX_CHARACTERS 1000

typedef struct {
    ParlourPeerKind kind;
    char *peer; /* normalised; in a room, the speaker's room/nick */
    char *text;
    char *label; /* see line-label.h; NULL for a line without a stanza */
    char *id;    /* the server's, or NULL */
    gboolean has_origin_id;
    ChatWay way;
    guint32 flags; /* of FrameFlag */
    gboolean was_encrypted;
} RelayedLine;

RelayedLine *relayed_line_new(ParlourPeerKind kind, const char *peer, const char *text,
                              guint32 flags);
/* Unless `message` shows the line to be new and of that conversation, it is a copy. NULL for one
 * that the games themselves said. `room` is where it was said to all, or NULL. */
RelayedLine *relayed_line_received(ParlourPeerKind kind, const char *peer, const char *text,
                                   const ChatMessage *message, const Membership *room);
RelayedLine *relayed_line_copy(const RelayedLine *line);
void relayed_line_free(RelayedLine *line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RelayedLine, relayed_line_free)
