/* The short code that gives a friend the same secret and level: "7KQ2-M9XD". */
#pragma once

#include "plugin/games/mastermind/rules/game.h"

#define SHARE_ERROR (share_error_quark())
GQuark share_error_quark(void);

typedef enum {
    SHARE_ERROR_MISTYPED,
    SHARE_ERROR_NEWER,
} ShareError;

char *share_encode(MastermindSetup setup);
/* Takes either letter case, any spaces and dashes, and O for 0 and I or L for 1. */
gboolean share_decode(const char *text, MastermindSetup *setup, GError **error);
