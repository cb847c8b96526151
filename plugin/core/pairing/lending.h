/* Games in which a bot holds one side for a guest on a page: lending the seat, and on both sides
 * the games that follow the first. */
#pragma once

#include "plugin/core/pairing/match-list.h"

#define LENT_SEATS 1000
#define LENT_SEATS_PER_PLAYER 10

/* From now on, each seat that waits for its guest answers with its link. */
void lending_serve(MatchList *list);

/* The lent game with this contact or occupant that a rematch names, or NULL. */
Match *lending_find_last(MatchList *list, const Terms *rematch, const Origin *origin);
/* The game after this one, while it is in that phase; or NULL. */
Match *lending_find_next(const MatchList *list, const Match *last, MatchPhase phase);
/* Why a lent challenge cannot be had, or CLOSE_NONE. `last` may be NULL. */
CloseReason lending_screen(MatchList *list, const Terms *terms, const Origin *origin,
                           const Match *last);

/* Each takes `duel` over, and gives a match that the list has adopted. */
Match *lending_hold_seat(MatchList *list, Duel *duel, const Origin *origin);
Match *lending_follow(MatchList *list, Duel *duel, Match *last, const Origin *origin);

/* Asks the other side for the game after `last`. */
void lending_call_next(MatchList *list, Match *last);
