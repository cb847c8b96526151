/* A match towards its player: the view, the lines in the conversation, and when a window is due. */
#pragma once

#include "plugin/core/match/parts.h"
#include "plugin/core/match/view.h"

typedef enum {
    WINDOW_NONE,
    WINDOW_PARKED, /* the player has put it away */
    WINDOW_OPEN,
} WindowState;

typedef struct Presenting Presenting;

MatchPhase phase_of(const Duel *duel);
gboolean presenting_was_parked(const Storing *storing);

/* `label` is what the player calls the peer, or NULL. */
Presenting *presenting_new(const MatchParts *parts, const char *label);
void presenting_free(Presenting *presenting);

/* TRUE if the view changed. */
gboolean presenting_refresh(Presenting *presenting, gint64 next_game_at, guint onlookers);
const MatchView *presenting_view(const Presenting *presenting);
gint64 presenting_deadline(const Presenting *presenting);

WindowState presenting_window(const Presenting *presenting);
void presenting_set_window(Presenting *presenting, WindowState window);
/* Asks for a window, or for the one that is open to be raised. */
void presenting_want_window(Presenting *presenting, gboolean is_asked_for);
gboolean presenting_wants_window(const Presenting *presenting);
