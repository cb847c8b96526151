/* The dialogs behind Mastermind's menu. Each callback gets `window` as its data. */
#pragma once

#include "plugin/games/mastermind/rules/game.h"
#include "plugin/shell/desktop/file-chooser.h"
#include "plugin/shell/window/game-window.h"

typedef void (*GameChosen)(const Mastermind *game, void *data);

void dialogs_present(GtkWindow *dialog, GameWindow *window);
void dialogs_show_save(GameWindow *window, FileChosen chosen);
void dialogs_show_load(GameWindow *window, FileChosen chosen);
void dialogs_show_share(GameWindow *window, MastermindSetup setup);
void dialogs_show_friends_game(GameWindow *window, GameChosen chosen);
void dialogs_show_statistics(GameWindow *window);
