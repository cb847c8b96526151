#include "plugin/games/mastermind/race/opponent.h"

#include "plugin/games/mastermind/race/race.h"
#include "plugin/games/mastermind/rules/hint.h"

static gboolean was_guessed(const Lane *lane, Code code)
{
    for (guint round = 0; round < lane->count; round++) {
        if (lane->guesses[round] == code)
            return TRUE;
    }
    return FALSE;
}

/* Any new code that fits the latest answers. */
static Code guess_from_memory(const Lane *lane, guint remembered, GRand *rand)
{
    Lane recent = {.drawn = lane->drawn};
    for (guint round = lane->count - MIN(remembered, lane->count); round < lane->count; round++)
        recent.guesses[recent.count++] = lane->guesses[round];
    Mastermind game = lane_as_solo(&recent, FALSE);
    g_autoptr(GArray) codes = mastermind_fitting_codes(&game);
    Code guess = 0;
    do {
        guess = g_array_index(codes, Code, g_rand_int_range(rand, 0, (gint32)codes->len));
    } while (was_guessed(lane, guess));
    return guess;
}

Move race_choose(const Position *position, OpponentLevel level, GRand *rand)
{
    static const guint remembered[] = {
        [OPPONENT_EASY] = 3, [OPPONENT_MEDIUM] = 4, [OPPONENT_GREEDY] = RACE_ROUNDS};
    const Lane *lane = race_lane(position, position->standing.turn);
    if (level != OPPONENT_EXPERT)
        return guess_from_memory(lane, remembered[level], rand);
    Mastermind game = lane_as_solo(lane, FALSE);
    return hint_for(&game);
}
