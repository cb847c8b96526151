/* Prints book.inc, the hints' opening book. It takes a few minutes. */
#include <stdio.h>

#include "plugin/games/mastermind/rules/hint.h"
#include "plugin/games/mastermind/rules/solver.h"

#define OPENING "11223"

/* How many guesses to play out, by how many have been made. */
static const int breadths[] = {0, 48, SOLVER_MAX_BREADTH};

static Code think(const Mastermind *game, const GArray *codes)
{
    SolverEffort effort = {.breadth = breadths[game->guess_count], .work = G_MAXINT64};
    return solver_best_guess(&g_array_index(codes, Code, 0), (int)codes->len,
                             HINT_WORST_CASE - game->guess_count, effort);
}

/* Queues one game for each answer that `guess` can get, the winning one aside. */
static void queue_answers(GArray *queue, const Mastermind *game, const GArray *codes, Code guess)
{
    gboolean seen[CODE_PEGS + 1][CODE_PEGS + 1] = {{FALSE}};
    for (guint i = 0; i < codes->len; i++) {
        Mastermind next = *game;
        next.setup.secret = g_array_index(codes, Code, i);
        next.guesses[next.guess_count++] = guess;
        CodeScore answer = code_score(guess, next.setup.secret);
        if (answer.black < CODE_PEGS && !seen[answer.black][answer.grey])
            g_array_append_val(queue, next);
        seen[answer.black][answer.grey] = TRUE;
    }
}

int main(void)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Mastermind));
    Mastermind start = mastermind_start((MastermindSetup){0});
    g_array_append_val(queue, start);
    puts(
        "/* Written by make-book.c. A position is guess:answer pairs, an answer black then grey. */");
    for (guint i = 0; i < queue->len; i++) {
        Mastermind game = g_array_index(queue, Mastermind, i);
        g_autoptr(GArray) codes = mastermind_fitting_codes(&game);
        Code guess = 0;
        if (game.guess_count == 0)
            code_from_digits(OPENING, &guess);
        else
            guess = think(&game, codes);
        char digits[CODE_PEGS + 1];
        code_to_digits(guess, digits);
        g_autofree char *position = hint_position(&game);
        printf("{\"%s\", \"%s\"},\n", position, digits);
        if (game.guess_count + 1 < (int)G_N_ELEMENTS(breadths))
            queue_answers(queue, &game, codes, guess);
    }
    return 0;
}
