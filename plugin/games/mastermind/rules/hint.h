/* The game's advice for the next guess. It follows from the answers so far, not from the secret. */
#pragma once

#include "plugin/games/mastermind/rules/game.h"

/* Following the hints from the start never takes more guesses than this. */
#define HINT_WORST_CASE 7

/* For a game that is being played. Computes for up to a quarter of a second, on any thread. */
Code hint_for(const Mastermind *game);

/* A guess that was made, beside the hint that the player could have had in its place. */
typedef struct {
    guint left; /* how many codes fitted after it; 0 if it was the secret */
    Code hint;
    guint hint_left;
} HintComparison;

/* Takes as long as a hint. */
HintComparison hint_compare(const Mastermind *game, int column);

/* The guesses and answers so far, as the opening book writes them: "11223:01 45566:20". */
char *hint_position(const Mastermind *game);
