/* One duel from challenge to result, as a window or a bot sees it.
 *
 * Signals:
 *   "changed" (): match_view() has something new. It is emitted from the main loop or from
 *   within a call below; a handler may make those calls.
 */
#pragma once

#include <glib-object.h>

#include "plugin/core/match/view.h"
#include "plugin/core/transcript.h"

#define MATCH_TYPE (match_get_type())
G_DECLARE_FINAL_TYPE(Match, match, PARLOUR, MATCH, GObject)

/* The pointer lasts as long as the match; its strings, until the next "changed". */
const MatchView *match_view(Match *match);

/* Each of these does nothing when it does not apply. */
void match_cancel(Match *match);
/* With `watchable` FALSE, the room cannot watch even though the challenger would allow it. */
void match_accept(Match *match, gboolean watchable);
void match_decline(Match *match);
/* While calling: whether the room may watch. */
void match_set_watchable(Match *match, gboolean watchable);
/* While calling: challenges anew with these terms. The id changes. */
void match_set_terms(Match *match, const GameTerms *terms);
/* Withdraws the challenge, and invites the peer to play in their ordinary chat. */
void match_play_by_chat(Match *match, FieldShape shape);
void match_tell_about_parlour(Match *match);
void match_go_public(Match *match);

void match_click(Match *match, guint cell);
void match_resign(Match *match);
/* Each makes the offer, or accepts theirs. The next click ends either. */
void match_offer_draw(Match *match);
void match_offer_adjournment(Match *match);
void match_claim(Match *match);
/* Once over: presents a new match with the same peer and terms, with the roles swapped. */
void match_rematch(Match *match);
/* Once over: the next game of the series waits until a player asks for it. */
void match_hold_series(Match *match);
void match_show_conversation(Match *match);
/* As transcript_open(), with the opponent. */
Transcript *match_open_transcript(Match *match);

/* Whoever was presented a match calls this when done with it. A challenge is cancelled unless
 * it is kept, an invitation is declined, a series is held, and a duel in play is kept for later
 * with an offer to adjourn. */
void match_release(Match *match);

/* The game so far. */
Record *match_to_record(Match *match);
