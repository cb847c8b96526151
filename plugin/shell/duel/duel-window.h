/* The board of a duel with a person, from the first click to the rematch. */
#pragma once

#include "plugin/core/choices.h"
#include "plugin/shell/table/table-window.h"

#define DUEL_TYPE_WINDOW (duel_window_get_type())
G_DECLARE_FINAL_TYPE(DuelWindow, duel_window, DUEL, WINDOW, TableWindow)

/* Give it a match before showing it. It never releases one: that is for whoever gave it. */
DuelWindow *duel_window_new(const Rules *rules);
/* A match that is being played, or is over. It takes the place of the last, and of any rematch. */
void duel_window_set_match(DuelWindow *window, Match *match);
/* A rematch that has not begun, shown under the finished board; or NULL. */
void duel_window_set_rematch(DuelWindow *window, Match *rematch);
Match *duel_window_get_rematch(DuelWindow *window);
/* Whether it shows a finished game of the tournament whose next game this may be. */
gboolean duel_window_awaits_round(DuelWindow *window, Match *next);
