/* Another Parlour, reached by signed stanzas. */
#pragma once

#include "plugin/core/match/seat.h"
#include "plugin/core/seats/wire/lenders.h"

#define WIRE_SEAT "wire"

/* For a match that was loaded: we have been away until now. */
void wire_seat_resume(Match *match);
/* For a new one. `address` is the peer's device or nick, or NULL while that is not known. */
void wire_seat_take(Match *match, const char *address, gboolean is_contact);

/* The rest do nothing where the peer's seat is of another kind. */

/* In a bot: the link to the seat that it holds, for the answer to each challenge. */
void wire_seat_offer_link(Match *match, const char *link);
/* In a bot: the guest is on turn and has left the page, which only the player can tell them. */
void wire_seat_tell_away(Match *match, const char *link);

/* Any message of its own game, or a question from an onlooker. */
void match_receive(Match *match, const Message *message, const Origin *origin);
/* Gives up our challenge, and accepts `theirs`, which it takes over. */
void match_yield(Match *match, Duel *theirs, const Origin *origin);
/* As duel_sign_challenge(). */
XmlNode *match_sign_challenge(Match *match);

/* While calling: whether the room may watch. */
void match_set_watchable(Match *match, gboolean watchable);
/* While calling: challenges anew with these terms. The id changes. */
void match_set_terms(Match *match, const GameTerms *terms);
void match_tell_about_parlour(Match *match);
/* As lenders_list(); empty unless the view offers a link. */
GPtrArray *match_list_lenders(Match *match);
/* Challenges anew, through a seat that `lender` holds for the same peer. */
void match_send_link(Match *match, const Lender *lender);
void match_go_public(Match *match);
void match_claim(Match *match);

/* Over, and its series waits for the next game. */
gboolean match_awaits_next_game(const Match *match);
/* That game is called as soon as this one is dealt again. */
void match_call_next_game(Match *match);
/* It waits until a player asks for it. */
void match_hold_series(Match *match);
/* It has begun, or a player has refused it. */
void match_end_series(Match *match);
