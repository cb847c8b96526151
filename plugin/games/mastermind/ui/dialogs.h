/* The dialogs behind Mastermind's menu. */
#pragma once

#include "plugin/games/mastermind/ui/window.h"

void dialogs_present(GtkWindow *dialog, MastermindWindow *window);
void dialogs_show_save(MastermindWindow *window);
void dialogs_show_load(MastermindWindow *window);
void dialogs_show_share(MastermindWindow *window);
void dialogs_show_friends_game(MastermindWindow *window);
void dialogs_show_statistics(MastermindWindow *window);
