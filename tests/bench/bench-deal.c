/* The time of one deal, from the bare field to the opened cell, with nothing made ahead. */
#include "plugin/games/minefield/engine/opponent.h"
#include "tests/bench/cpu-time.h"
#include "tests/games/minefield/rules/fixtures.h"

#include <stdlib.h>

#define GAMES 1000

typedef guint (*Style)(const Field *field, GRand *rand);

/* A fair player with lapses: the likeliest cell half of the time, otherwise a hunch. */
static guint human_like(const Field *field, GRand *rand)
{
    return opponent_choose(g_rand_boolean(rand) ? OPPONENT_GREEDY : OPPONENT_EASY, field, rand);
}

static int ascending(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *prefix, GArray *times)
{
    g_array_sort(times, ascending);
    g_print("%sdeals %u\n", prefix, times->len);
    g_print("%smedian_ms %.3f\n", prefix, g_array_index(times, double, times->len / 2));
    g_print("%sp99_ms %.3f\n", prefix, g_array_index(times, double, times->len * 99 / 100));
    g_print("%sworst_ms %.3f\n", prefix, g_array_index(times, double, times->len - 1));
}

/* Returns the most states that a deal needed. */
static gsize measure(const char *prefix, Style style, GArray *all)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    gsize most_states = 0;
    for (guint game = 0; game < GAMES; game++) {
        Field field;
        field_init(&field, FIELD_CLASSIC);
        while (!field_is_finished(&field)) {
            guint cell = style(&field, rand);
            double start = cpu_time_ms();
            gsize states = fixture_click(&field, cell, rand);
            double spent = cpu_time_ms() - start;
            g_array_append_val(times, spent);
            most_states = MAX(most_states, states);
        }
    }
    report(prefix, times);
    g_array_append_vals(all, times->data, times->len);
    return most_states;
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        g_printerr("This benchmark takes no arguments.\n");
        return EXIT_FAILURE;
    }
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(double));
    gsize human_states = measure("human_", human_like, all);
    gsize random_states = measure("random_", fixture_random_cell, all);
    g_print("games %d\n", 2 * GAMES);
    report("", all);
    g_print("highest_load %" G_GSIZE_FORMAT "\n", MAX(human_states, random_states));
    return EXIT_SUCCESS;
}
