/* Playing the computer. Each window has a saved game of its own. */
#pragma once

#include "plugin/shell/table/table-window.h"

#define PRACTICE_TYPE_WINDOW (practice_window_get_type())
G_DECLARE_FINAL_TYPE(PracticeWindow, practice_window, PRACTICE, WINDOW, TableWindow)

/* The one that is open; or one with the last game that no other window has, or else a new game. */
void practice_window_present(const Rules *rules);
/* One with the last such game on this field, or else a new one. The field is remembered. */
void practice_window_present_on(const Rules *rules, guint variant);
/* For a game's `open`: practice if `path` is NULL, or the game saved there, or a record's replay.
 */
void practice_window_open(const Rules *rules, const char *path);
/* A line about that game, or NULL. */
char *practice_window_describe_saved(const Rules *rules, const char *path);

/* For a game's menu. */
extern const GameMenuItem practice_level_items[];
