/* Tells Parlour's messages from the host's, and those that need the game process from the rest. */
#pragma once

#include "plugin/bridge/relayed-line.h"

typedef enum {
    TRIAGE_FOREIGN, /* the host's to show */
    TRIAGE_DISCARD, /* ours, but a copy, history or unreadable */
    TRIAGE_FORWARD, /* of use only to a game process that is running */
    TRIAGE_WAKE,    /* worth starting it for */
} Triage;

/* A quick look that spares ordinary chat the parser. */
gboolean triage_may_be_ours(const char *text);
/* For a stanza that the parser refused. */
Triage triage_unreadable(const char *text);
/* Takes an <iq/> too. */
Triage triage_message(const XmlNode *message, const char *account, const Presence *presence);
/* What becomes of that verdict if the player ignores the sender: they start nothing. */
Triage triage_from_ignored(const XmlNode *message, Triage verdict);

/* Whether that contact or occupant is a guest with an invitation or an unfinished game. */
gboolean triage_is_playing(const char *account, const char *guest);
/* Whether the game process is needed for this line. */
gboolean triage_line_wakes(const RelayedLine *line, const char *account);
