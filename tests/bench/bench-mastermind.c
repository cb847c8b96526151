/* Plays every code by the game's own hints, and times hints after guesses made at random.
 * With --check it times nothing, and fails if the hints break their promise. */
#include <stdio.h>
#include <time.h>

#include "plugin/games/mastermind/rules/hint.h"

#define PROMISED_MEAN 5.45
#define RANDOM_GAMES 30
#define RANDOM_GUESSES 3

static double slowest_hint_ms;

static Code timed_hint(const Mastermind *game)
{
    clock_t start = clock();
    Code hint = hint_for(game);
    double spent_ms = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
    slowest_hint_ms = MAX(slowest_hint_ms, spent_ms);
    return hint;
}

/* A hint depends only on the guesses and answers, so games that have gone alike share it. */
static Code shared_hint(GHashTable *hints, const Mastermind *game)
{
    g_autofree char *position = hint_position(game);
    Code *hint = g_hash_table_lookup(hints, position);
    if (!hint) {
        hint = g_new(Code, 1);
        *hint = timed_hint(game);
        g_hash_table_insert(hints, g_steal_pointer(&position), hint);
    }
    return *hint;
}

static void guess(Mastermind *game, Code code)
{
    mastermind_set_draft(game, code);
    mastermind_evaluate(game);
}

static void time_hints_after_random_guesses(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < RANDOM_GAMES; i++) {
        Mastermind game = mastermind_start(mastermind_random_setup(MASTERMIND_EXPERT, random));
        for (int made = 0; made < RANDOM_GUESSES; made++) {
            guess(&game, (Code)g_rand_int_range(random, 0, CODE_COUNT));
            if (mastermind_state(&game) == MASTERMIND_PLAYING)
                timed_hint(&game);
        }
    }
}

int main(int argc, char **argv)
{
    g_autoptr(GHashTable) hints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    int total = 0;
    int worst = 0;
    int solved = 0;
    for (int secret = 0; secret < CODE_COUNT; secret++) {
        Mastermind game = mastermind_start((MastermindSetup){.secret = (Code)secret});
        while (mastermind_state(&game) == MASTERMIND_PLAYING)
            guess(&game, shared_hint(hints, &game));
        solved += mastermind_state(&game) == MASTERMIND_WON;
        total += game.guess_count;
        worst = MAX(worst, game.guess_count);
    }
    double mean = (double)total / CODE_COUNT;
    printf("mean %.4f\nworst %d\nsolved %d\n", mean, worst, solved);
    if (argc > 1 && g_str_equal(argv[1], "--check"))
        return solved == CODE_COUNT && worst <= HINT_WORST_CASE && mean <= PROMISED_MEAN ? 0 : 1;
    time_hints_after_random_guesses();
    printf("slowest_hint_ms %.0f\n", slowest_hint_ms);
    return 0;
}
