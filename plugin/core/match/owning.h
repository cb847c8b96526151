/* What only the list that owns a Match, and choices.c, may do with it, and the signals that are
 * meant for that: "wants-window" (), "wants-rematch" (), "accepted" () "dormant" (): nothing is
 * left to do, so it may be detached.
 */
#pragma once

#include "plugin/core/account.h"
#include "plugin/core/disk/shelf.h"
#include "plugin/core/match/guests.h"
#include "plugin/core/match/match.h"
#include "plugin/core/match/parts.h"
#include "plugin/core/match/policy.h"
#include "protocol/guest/input.h"

typedef enum {
    ACTIVITY_BUSY = 1 << 0,
    ACTIVITY_LIVE = 1 << 1,
} Activity;

/* Each does nothing until it is first pumped. `policy` must last until match_detach(). */
Match *match_new_challenge(Account *account, const Policy *policy, PeerKind kind, const char *peer,
                           const char *label, Terms terms, Player role);
/* Takes `duel` over. */
Match *match_new_invitation(Account *account, const Policy *policy, Duel *duel,
                            const Origin *origin);
/* Takes over `duel`, which is by chat. `guest` is the contact or occupant; at a table, the one who
 * opened it. `last` is their match before this one, or NULL. */
Match *match_new_by_chat(Account *account, const Policy *policy, Duel *duel, const char *guest,
                         const Match *last);
/* NULL with no error for one that is put away, unless `parked_too`. */
Match *match_load(Account *account, const Policy *policy, const ShelvedDuel *kept,
                  gboolean parked_too, GError **error);
/* Stores what it can, and lets go of the file. From here on every call does nothing. */
void match_detach(Match *match);

/* Does all that the duel asks for: stores, sends, deals, and tells the window. */
void match_pump(Match *match);
/* Any message of its own game, or a question from an onlooker. */
void match_receive(Match *match, const Message *message, const Origin *origin);
/* These four are those of guests.h. */
Recognition match_recognise(Match *match, const char *speaker, const GuestInput *input);
void match_hear(Match *match, const char *speaker, const GuestInput *input, const char *id);
gboolean match_has_guest(const Match *match, const char *speaker, gboolean in_public);
gboolean match_has_heard(const Match *match, const char *id);
/* Gives up our challenge, and accepts `theirs`, which it takes over. */
void match_yield(Match *match, Duel *theirs, const Origin *origin);
/* As duel_sign_challenge(). */
XmlNode *match_sign_challenge(Match *match);
/* The player wants to see it. */
void match_ask_for(Match *match);
/* Takes up one that was put away, to show once the opponent answers. */
void match_wake(Match *match);

/* For a choice that only concerns the duel or its way: the parts, if the match is in that phase. */
gboolean match_lend(Match *match, MatchPhase phase, MatchParts *parts);
Entrant match_new_entrant(const Match *match);
/* Our challenge is withdrawn, and the window goes on with `next`, which it takes over. */
void match_replace_duel(Match *match, CloseReason close_reason, Duel *next);
/* What the player chose is stored before it shows, even if it cannot be sent yet. */
void match_carry_out(Match *match);
/* As soon as it is dealt again. */
void match_call_next_game(Match *match);
/* The next game of its series has begun, or a player has refused it. */
void match_end_series(Match *match);

/* Over, and its series waits for the next game. */
gboolean match_awaits_next_game(const Match *match);
/* Closed, and with no file: another chat client may have one of the same game. */
gboolean match_is_stand_in(const Match *match);
const Duel *match_duel(const Match *match);
MatchPhase match_phase(const Match *match);
/* As in MatchView. `kind` may be NULL. */
const char *match_peer(const Match *match, PeerKind *kind);
/* Whether this is its contact or room, or the peer's device or nick. */
gboolean match_is_with(const Match *match, const char *address);
gboolean match_is_shown(const Match *match);
Activity match_activity(const Match *match);
