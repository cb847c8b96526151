/* One line of an ordinary conversation, and what the stanza that carried it says of it. */
#pragma once

#include "base/presence.h"
#include "plugin/bridge/parlour.h"

/* Longer lines are cut. */
#define RELAYED_LINE_MAX_CHARACTERS 1000

typedef struct {
    ParlourPeerKind kind;
    char *peer; /* normalised; in a room, the speaker's room/nick */
    char *text;
    char *id;      /* or NULL */
    guint32 flags; /* of FrameFlag */
    gboolean was_encrypted;
} RelayedLine;

RelayedLine *relayed_line_new(ParlourPeerKind kind, const char *peer, const char *text,
                              guint32 flags);
/* `stanza` may be NULL. Unless it shows the line to be new and the peer's, it is a copy. */
RelayedLine *relayed_line_received(ParlourPeerKind kind, const char *peer, const char *text,
                                   const char *stanza, const Presence *presence);
RelayedLine *relayed_line_copy(const RelayedLine *line);
void relayed_line_free(RelayedLine *line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RelayedLine, relayed_line_free)
