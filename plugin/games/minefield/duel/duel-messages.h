/* What a duel's message bar says and offers. */
#pragma once

#include "plugin/core/match/match.h"
#include "plugin/games/minefield/table/table-window.h"

/* `rematch` may be NULL. `seconds_left` is the countdown's. */
void duel_messages_show(TableWindow *window, const MatchView *view, const MatchView *rematch,
                        guint seconds_left);
/* The opponent's offer that awaits an answer, as a sentence; or NULL. */
char *duel_messages_offer(const MatchView *view);
char *duel_messages_rematch_invitation(const MatchView *rematch);
