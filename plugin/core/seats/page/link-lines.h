/* What a chat seat says when its guest has a page too: the link, and that it is their turn. Each
 * takes the chat seat, and does nothing unless there is a page beside it. */
#pragma once

#include "plugin/core/match/seat.h"
#include "plugin/core/seats/chat/input.h"

/* Whether the guest follows the game on the page, and needs no boards. */
gboolean link_lines_replace_boards(const Seat *chat);
/* Whether the page is open on a game that is over, so that the result may not need telling. */
gboolean link_lines_hold_ending(const Seat *chat);
gboolean link_lines_ending_was_seen(const Seat *chat);

/* For a line that is no copy. TRUE if the link is the whole answer. */
gboolean link_lines_hear(Seat *chat, GuestMeaning meaning);
/* In each round, before anything is said. */
void link_lines_follow(Seat *chat);
gboolean link_lines_are_owed(const Seat *chat);
/* The line that is owed, which then counts as said. NULL if no link can be made; the game then goes
 * on in the chat. */
char *link_lines_take(Seat *chat);
