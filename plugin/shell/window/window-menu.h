/* A game window's menu and keys, and the actions that every such window has. */
#pragma once

#include "plugin/shell/game.h"

/* Adds the common actions to `actions`, binds the keys and returns the menu's button. */
GtkWidget *window_menu_install(GtkWindow *window, const Game *game, GActionMap *actions);
/* Help opens docs/players/ID.md for a game, and otherwise the index or this `page`, a literal. */
void window_menu_set_help_page(GtkWindow *window, const char *page);
