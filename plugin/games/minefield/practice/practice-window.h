/* Playing the computer. A process has one such window at most. */
#pragma once

#include "plugin/games/minefield/engine/opponent.h"
#include "plugin/games/minefield/table/table-window.h"

#define PRACTICE_TYPE_WINDOW (practice_window_get_type())
G_DECLARE_FINAL_TYPE(PracticeWindow, practice_window, PRACTICE, WINDOW, TableWindow)

/* With the unfinished game, or else a new one. */
void practice_window_present(void);
/* The level of the games to come. */
void practice_window_choose_level(OpponentLevel level);
/* A line about the unfinished game, or NULL. */
char *practice_window_describe_unfinished(void);
