#include "plugin/games/mastermind/race/race.h"

G_STATIC_ASSERT(2 * sizeof(Lane) <= POSITION_STATE_BYTES);

const Lane *race_lane(const Position *position, Player player)
{
    return (const Lane *)position->state.bytes + player;
}

gboolean lane_is_solved(const Lane *lane)
{
    return lane->count > 0 && lane->guesses[lane->count - 1] == lane->drawn;
}

CodeScore lane_answer(const Lane *lane, guint round)
{
    return code_score(lane->guesses[round], lane->drawn);
}

Mastermind lane_as_solo(const Lane *lane, gboolean is_over)
{
    Mastermind game =
        mastermind_start((MastermindSetup){.secret = lane->drawn, .level = MASTERMIND_EXPERT});
    for (; game.guess_count < lane->count; game.guess_count++)
        game.guesses[game.guess_count] = lane->guesses[game.guess_count];
    if (is_over && lane->count > 0)
        mastermind_give_up(&game);
    return game;
}

GameStanding race_standing(const Position *position)
{
    const Lane *a = race_lane(position, PLAYER_A);
    const Lane *b = race_lane(position, PLAYER_B);
    GameStanding standing = {.turn = a->count > b->count ? PLAYER_B : PLAYER_A,
                             .leader = PLAYER_NONE};
    if (standing.turn == PLAYER_B)
        return standing;
    standing.is_over = lane_is_solved(a) || lane_is_solved(b) || b->count == RACE_ROUNDS;
    if (lane_is_solved(a) != lane_is_solved(b)) {
        standing.leader = lane_is_solved(a) ? PLAYER_A : PLAYER_B;
        standing.score[standing.leader] = 1;
    }
    return standing;
}

static guint seed_modulo(const Seed *seed, guint count)
{
    guint rest = 0;
    for (gsize i = 0; i < sizeof seed->bytes; i++)
        rest = (rest << 8 | seed->bytes[i]) % count;
    return rest;
}

void race_apply(Position *position, Move guess, const void *prepared, const Seed *seed)
{
    Lane *lane = (Lane *)position->state.bytes + race_standing(position).turn;
    Mastermind game = lane_as_solo(lane, FALSE);
    g_autoptr(GArray) codes = mastermind_fitting_codes(&game);
    lane->drawn = g_array_index(codes, Code, seed_modulo(seed, codes->len));
    lane->guesses[lane->count++] = guess;
}
