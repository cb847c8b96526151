/* The games, in the order of the home window. GAME(x) names `const Game x_game`. */

GAME(minefield)

GAME(mastermind)

GAME(puzzle)
