/* Tells a guest's play from their conversation. */
#pragma once

#include <glib.h>

/* Whether this is a move or a word of a duel by chat with `peer`, a contact or an occupant. Such
 * a line starts the game process, and stays out of the player's transcript. */
gboolean guest_line_is_play(const char *account, const char *peer, const char *text);
