/* The dialogs that explain a game. `game` may be NULL, for Parlour as a whole. */
#pragma once

#include "plugin/shell/game.h"

/* The keys that every game window has. */
extern const GameShortcut help_common_shortcuts[];

GtkWindow *help_rules_new(const Game *game);
GtkWindow *help_shortcuts_new(const Game *game);
GtkWindow *help_about_new(const Game *game);
