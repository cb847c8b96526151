#include "tests/games/mastermind/play.h"

Code play_code(const char *digits)
{
    Code code = 0;
    g_assert_true(code_from_digits(digits, &code));
    return code;
}

void play_guess(Mastermind *game, Code guess)
{
    g_assert_true(mastermind_set_draft(game, guess));
    g_assert_true(mastermind_evaluate(game));
}

Mastermind play_game(MastermindLevel level, const char *secret, const char *guesses)
{
    Mastermind game = mastermind_start((MastermindSetup){play_code(secret), level, 1234});
    g_auto(GStrv) words = g_strsplit(guesses, " ", -1);
    for (char **word = words; *word; word++)
        play_guess(&game, play_code(*word));
    return game;
}
