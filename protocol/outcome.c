#include "protocol/outcome.h"

static gboolean asserts_win(Ending ending)
{
    return ending == ENDING_CLAIM || ending == ENDING_FAULT || ending == ENDING_DISPUTE;
}

Outcome outcome_resolve(const Field *field, gboolean limit_reached, const Ending declared[2])
{
    if (field_is_finished(field))
        return (Outcome){.ending = ENDING_FIELD, .winner = field_leader(field)};
    if (limit_reached)
        return (Outcome){.ending = ENDING_LIMIT, .winner = field_leader(field)};
    if (declared[PLAYER_A] == ENDING_DRAW || declared[PLAYER_B] == ENDING_DRAW)
        return (Outcome){.ending = ENDING_DRAW, .winner = PLAYER_NONE};
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        if (declared[player] == ENDING_RESIGN)
            return (Outcome){.ending = ENDING_RESIGN, .winner = player_other(player)};
    }
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        if (!asserts_win(declared[player]))
            continue;
        if (declared[player] == ENDING_DISPUTE || asserts_win(declared[player_other(player)]))
            return (Outcome){.ending = ENDING_DISPUTE, .winner = PLAYER_NONE, .disputed = TRUE};
        return (Outcome){.ending = declared[player], .winner = player};
    }
    return (Outcome){.ending = ENDING_NONE, .winner = PLAYER_NONE};
}
