/* The two roles in a game. */
#pragma once

typedef enum {
    PLAYER_A, /* the challenger, who moves first */
    PLAYER_B,
    PLAYER_NONE,
} Player;

static inline Player player_other(Player player)
{
    return player == PLAYER_A ? PLAYER_B : PLAYER_A;
}

static inline char player_letter(Player player)
{
    return player == PLAYER_A ? 'A' : 'B';
}
