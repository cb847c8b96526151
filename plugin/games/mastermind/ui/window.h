/* The Mastermind window. It owns the game, and keeps the autosave and the statistics. */
#pragma once

#include "plugin/games/mastermind/rules/game.h"
#include "plugin/shell/window/game-window.h"

#define MASTERMIND_TYPE_WINDOW (mastermind_window_get_type())
G_DECLARE_FINAL_TYPE(MastermindWindow, mastermind_window, MASTERMIND, WINDOW, GameWindow)

/* With the last unfinished game that no other window has, or else a new one. */
MastermindWindow *mastermind_window_new(const Game *descriptor);

/* These keep the game under way for later. `path` is a save slot's. */
void mastermind_window_resume(MastermindWindow *window, const char *path);
void mastermind_window_play_daily(MastermindWindow *window);
/* Changes to that game, asking first if another is under way. */
void mastermind_window_offer(MastermindWindow *window, const Mastermind *game);
/* Each is a FileChosen, and shows its own errors. */
void mastermind_window_load(const char *path, void *window);
void mastermind_window_save(const char *path, void *window);
