/* The race: each player breaks a code of their own. See docs/reference/mastermind.md. */
#pragma once

#include "plugin/games/mastermind/rules/game.h"
#include "protocol/game/rules.h"

#define RACE_ROUNDS 12

/* One player's board. */
typedef struct {
    Code guesses[RACE_ROUNDS];
    guint16 count;
    /* The code that the last answer was dealt from. It fits every answer, so it stands for them
     * all. It is no secret: the next answer is dealt afresh. */
    Code drawn;
} Lane;

extern const Rules mastermind_rules;

const Lane *race_lane(const Position *position, Player player);
GameStanding race_standing(const Position *position);
void race_apply(Position *position, Move guess, const void *prepared, const Seed *seed);

gboolean lane_is_solved(const Lane *lane);
CodeScore lane_answer(const Lane *lane, guint round);
/* The solo game with the same guesses and answers. Once the race is over, it shows the code that
 * was drawn last. */
Mastermind lane_as_solo(const Lane *lane, gboolean is_over);
