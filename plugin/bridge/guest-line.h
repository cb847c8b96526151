/* Tells a guest's play from their conversation. */
#pragma once

#include <glib.h>

typedef enum {
    GUEST_LINE_CONVERSATION,
    GUEST_LINE_ANSWER, /* for the game process, and the player's to read too */
    GUEST_LINE_MOVE,   /* for the game process alone */
} GuestLine;

/* `peer` is a contact or an occupant. Ordinary chat costs no look at the disk. */
GuestLine guest_line_classify(const char *account, const char *peer, const char *text);
