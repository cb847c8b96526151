/* The moves of one game, their links, and the position that they lead to. Playing, watching,
 * practice and replay all reach a position in this one way. */
#pragma once

#include "protocol/game/rules.h"

struct Playthrough {
    GameId id;
    Move moves[MAX_MOVES];
    guint count;                  /* of the moves that have both their links */
    Link links[2][MAX_MOVES + 1]; /* from the commitment on */
    Player movers[MAX_MOVES];     /* of the moves that are in the position */
    Position position;            /* it may be behind `count` */
    gboolean is_stuck;            /* the next move was illegal, or past the game's work limit */
};

void playthrough_init(Playthrough *game, const GameId *id, const Rules *rules, guint variant);
/* Makes `link` that player's link number `index`, and derives the earlier ones. */
void playthrough_set_link(Playthrough *game, Player player, guint index, const Link *link);
/* Both links for it must have been set. */
void playthrough_add(Playthrough *game, Move move);
gboolean playthrough_is_behind(const Playthrough *game);
/* Applies the next move. `prepared` is what the rules made for the position, if they make any. */
void playthrough_step(Playthrough *game, const void *prepared);
/* The same, preparing on this thread. */
void playthrough_step_slowly(Playthrough *game);
