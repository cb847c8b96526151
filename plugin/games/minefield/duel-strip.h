/* What a duel's strip says and offers. */
#pragma once

#include "plugin/core/match.h"
#include "plugin/games/minefield/table-window.h"

/* `rematch` may be NULL. `seconds_left` is the countdown's. */
void duel_strip_show(TableWindow *window, const MatchView *view, const MatchView *rematch,
                     guint seconds_left);
/* The opponent's offer that awaits an answer, as a sentence; or NULL. */
char *duel_strip_offer(const MatchView *view);
char *duel_strip_rematch_invitation(const MatchView *rematch);
