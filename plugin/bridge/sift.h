/* Tells Parlour's messages from the host's, and those that need the game process from the rest. */
#pragma once

#include "plugin/bridge/presence.h"

typedef enum {
    SIFT_FOREIGN, /* the host's to show */
    SIFT_DISCARD, /* ours, but a copy, history or unreadable */
    SIFT_FORWARD, /* of use only to a game process that is running */
    SIFT_WAKE,    /* worth starting it for */
} Sifted;

/* A quick look that spares ordinary chat the parser. */
gboolean sift_may_be_ours(const char *text);
/* For a stanza that the parser refused. */
Sifted sift_unreadable(const char *text);
Sifted sift_message(const XmlNode *message, const char *account, const Presence *presence);
