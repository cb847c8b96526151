/* The answers that the player has seen of each recent game, in whichever window. A game can be
 * begun again from its date, its code or a saved file, but what they told cannot be unlearnt. */
#pragma once

#include "plugin/games/mastermind/rules/game.h"

#define TRIES_REMEMBERED_GAMES 500

/* Notes how far the game has got. `first_try`, which may be NULL, gets FALSE if the player has
 * also played it with other guesses, or with help that this game does not own to. */
gboolean tries_note(const Mastermind *game, gboolean *first_try, GError **error);
/* Gives a fresh game the guesses of its first try, unless that is over. */
void tries_restore(Mastermind *game);
