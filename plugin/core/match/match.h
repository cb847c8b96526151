/* One game between two seats, from challenge to result. It stores the game, deals its moves and
 * keeps its time, and knows neither which game it is nor who sits there.
 *
 * Signals, none with a parameter:
 *   "changed": match_view() has something new. It is emitted from the main loop or from within a
 *     call below; a handler may make those calls.
 *   "milestone": after "changed", when it has begun or ended, or a player has come or gone.
 *   "ended": once in the life of a game, however often it is loaded.
 *   "accepted", "wants-rematch": the player has chosen so.
 *   "guest-wants-rematch": from a page's seat.
 *   "wants-window": from a window's seat.
 *   "dormant": nothing is left to do, so it may be detached.
 */
#pragma once

#include "plugin/core/account.h"
#include "plugin/core/match/view.h"
#include "plugin/core/policy.h"
#include "plugin/core/transcript.h"

typedef enum {
    ACTIVITY_BUSY = 1 << 0, /* leaving now would cut something short */
    ACTIVITY_LIVE = 1 << 1, /* and somebody waits for each stanza */
} Activity;

#define MATCH_TYPE (match_get_type())
G_DECLARE_FINAL_TYPE(Match, match, PARLOUR, MATCH, GObject)

/* The pointer lasts as long as the match; its strings, until the next "changed". */
const MatchView *match_view(Match *match);
const Duel *match_duel(const Match *match);
MatchPhase match_phase(const Match *match);
/* As in MatchView. `kind` may be NULL. */
const char *match_peer(const Match *match, PeerKind *kind);
/* Whether this is its contact or room, or the peer's device or nick. */
gboolean match_is_with(const Match *match, const char *address);
/* Whether our own player is at the board. */
gboolean match_is_attended(const Match *match);
/* The game so far. */
Record *match_to_record(Match *match);

/* Our own player's choices. Each does nothing when it does not apply. */

void match_cancel(Match *match);
/* With `watchable` FALSE, the room cannot watch even though the challenger would allow it. */
void match_accept(Match *match, gboolean watchable);
void match_decline(Match *match);
void match_move(Match *match, guint move);
void match_resign(Match *match);
/* Each makes the offer, or accepts theirs. The next move ends either. */
void match_offer_draw(Match *match);
void match_offer_adjournment(Match *match);
/* Once over: a new match with the same peer and terms, with the roles swapped. */
void match_rematch(Match *match);
void match_show_conversation(Match *match);
/* As transcript_open(), with the opponent. */
Transcript *match_open_transcript(Match *match);

/* For whoever owns it. */

/* Takes over `duel` and `file`. It does nothing until both seats are taken and it is pumped. A game
 * with no account has NULL for that and for `policy`, which must last until match_detach(). */
Match *match_new(Account *account, const Policy *policy, Duel *duel, MatchFile *file);
/* Stores what it can, and lets go of the file. From here on every call does nothing. */
void match_detach(Match *match);
/* What the player calls the peer, until that has a name in the game. */
void match_set_label(Match *match, const char *label);
/* Does all that is due: stores, sends, deals, and lets the seats act. */
void match_pump(Match *match);
/* The same from the main loop, once for a burst of events. */
void match_pump_soon(Match *match);
void match_notice(Match *match, const PeerEvent *event);
Activity match_activity(const Match *match);
/* Whether it is over, and a player has yet to be told how it ended. */
gboolean match_owes_ending(const Match *match);
const MatchFile *match_file(const Match *match);
/* When it must be woken if it sleeps now, or DUEL_NEVER; and whether it has work left. */
gint64 match_due_at(const Match *match, gboolean *is_pending);
