/* What a duel's message bar says and offers. */
#pragma once

#include "plugin/core/choices.h"
#include "plugin/shell/table/table-window.h"

/* The slots at the right of the status line. */
enum {
    SLOT_OTHERWISE,
    SLOT_NO,
    SLOT_YES,
    SLOT_REVIEW,
};

/* `rematch` may be NULL. `seconds_left` is the countdown's. */
void duel_messages_show(TableWindow *window, const MatchView *view, const MatchView *rematch,
                        guint seconds_left);
/* While the opponent may soon claim the win, a sentence that says so; otherwise NULL. */
char *duel_messages_warning(const MatchView *view);
/* Has `tick` called when a count of seconds in the message next changes. Returns the timer, or 0.
 */
guint duel_messages_add_tick(const MatchView *view, GSourceOnceFunc tick, void *data);
/* The opponent's offer that awaits an answer, as a sentence; or NULL. */
char *duel_messages_offer(const MatchView *view);
char *duel_messages_rematch_invitation(const MatchView *rematch);
