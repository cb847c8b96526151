/* The sentences that tell how a match stands, as new strings. */
#pragma once

#include "plugin/core/match/view.h"

/* For where no seat knows better. `view` has all but its sentences. */
char *status_describe(const MatchView *view, const Duel *duel);
/* NULL unless our own side keeps a game in play from going on. */
char *status_describe_pause(const MatchView *view, const MatchFile *file);
char *status_describe_close(CloseReason reason, gboolean is_caller, const char *name);
/* "Series: you lead 1–0", or NULL for a single game. `me` may be PLAYER_NONE. */
char *status_describe_series(const GameTerms *terms, Series series, const char *const names[2],
                             Player me);
/* NULL unless this game has decided a series. */
char *status_describe_series_result(const MatchView *view);
/* A line for the conversation: the game's title, then the sentence. */
char *status_with_title(const Rules *rules, const char *sentence);
