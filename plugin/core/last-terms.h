/* The terms that the player chose last, which the next challenge has too. They are settings. */
#pragma once

#include "protocol/game/terms.h"

/* Each term's key is this and its term_name(). */
#define SETTING_TERM_PREFIX "duel-"

GameTerms last_terms_get(void);
void last_terms_set(const GameTerms *terms);
