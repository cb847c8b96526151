#include "plugin/games/mastermind/rules/hint.h"

#include "plugin/games/mastermind/rules/solver.h"

static const SolverEffort live_effort = {.breadth = 24, .work = 75000000};

/* The first three guesses deserve more thought than a player would wait for. */
static const struct {
    char position[sizeof "11223:01 45566:20"];
    char guess[CODE_PEGS + 1];
} book[] = {
#include "plugin/games/mastermind/rules/book.inc"
};

char *hint_position(const Mastermind *game)
{
    GString *text = g_string_new(NULL);
    for (int column = 0; column < game->guess_count; column++) {
        char digits[CODE_PEGS + 1];
        code_to_digits(game->guesses[column], digits);
        CodeScore answer = mastermind_answer(game, column);
        g_string_append_printf(text, "%s%s:%d%d", column > 0 ? " " : "", digits, answer.black,
                               answer.grey);
    }
    return g_string_free(text, FALSE);
}

static gboolean look_up(const Mastermind *game, Code *guess)
{
    g_autofree char *position = hint_position(game);
    for (size_t i = 0; i < G_N_ELEMENTS(book); i++) {
        if (g_str_equal(book[i].position, position))
            return code_from_digits(book[i].guess, guess);
    }
    return FALSE;
}

/* Once the usual worst case is out of reach, what matters is not to run out of columns. */
static int guesses_wanted(const Mastermind *game)
{
    int to_worst_case = HINT_WORST_CASE - game->guess_count;
    if (to_worst_case > 1)
        return to_worst_case;
    return mastermind_columns(game->setup.level) - game->guess_count;
}

Code hint_for(const Mastermind *game)
{
    Code guess = 0;
    if (look_up(game, &guess))
        return guess;
    g_autoptr(GArray) codes = mastermind_fitting_codes(game);
    return solver_best_guess(&g_array_index(codes, Code, 0), (int)codes->len, guesses_wanted(game),
                             live_effort);
}

static guint count_left(Mastermind before, Code guess)
{
    before.guesses[before.guess_count++] = guess;
    g_autoptr(GArray) codes = mastermind_fitting_codes(&before);
    return guess == before.setup.secret ? 0 : codes->len;
}

HintComparison hint_compare(const Mastermind *game, int column)
{
    Mastermind before = *game;
    before.guess_count = column;
    Code hint = hint_for(&before);
    return (HintComparison){count_left(before, game->guesses[column]), hint,
                            count_left(before, hint)};
}
