/* The terms that the player chose last, which the next challenge has too. They are settings. The
 * games share them, and a game with one variant leaves the field as it is. */
#pragma once

#include "protocol/game/terms.h"

/* Each term's key is this and its term_name(). */
#define SETTING_TERM_PREFIX "duel-"
#define SETTING_DUEL_GAME "duel-game"

/* In the game that was chosen last. */
GameTerms last_terms_get(void);
GameTerms last_terms_in(const Rules *rules);
void last_terms_set(const GameTerms *terms);
/* Those of a challenge with these words, as game_terms_parse() takes them. It is to the first game
 * unless they name another. */
gboolean last_terms_with(const char *words, GameTerms *terms, GError **error);
