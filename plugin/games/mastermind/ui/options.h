/* Mastermind's own settings, each of which is also a "win." action for the menu. */
#pragma once

#include <gio/gio.h>

#include "plugin/games/mastermind/rules/game.h"
#include "plugin/games/mastermind/ui/pegs.h"

typedef struct {
    MastermindLevel level; /* of the next game, or of one not yet begun */
    PegsStyle style;
    gboolean count_codes;
    gboolean warn;
    gboolean modal_dialogs;
} MastermindOptions;

MastermindOptions mastermind_options_get(void);
/* Adds "level", "pegs", "count", "warn" and "modal". They change the settings, and follow them. */
void mastermind_options_add_actions(GActionMap *actions);
