/* The sentences that tell how a match stands, as new strings. */
#pragma once

#include "plugin/core/match/parts.h"

/* `name` is the peer's. `is_silent` says that it has gone unheard long enough to be worth a word.
 */
char *match_narration_status(const MatchParts *match, const char *name, gboolean is_silent);
char *match_narration_trouble(const MatchParts *match);
/* A result told to those who did not play. */
char *match_narration_result(const Outcome *outcome, const Field *field,
                             const char *const names[2]);
