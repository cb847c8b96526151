/* One level of the computer against another, with alternating starts. */
#include "plugin/games/minefield/engine/opponent.h"
#include "tests/bench/cpu-time.h"
#include "tests/games/minefield/rules/fixtures.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    OpponentLevel level;
    OpponentLevel rival;
    FieldShape shape;
    int seed;
    int games;

    guint wins;
    guint draws;
    int margin;
    guint moves;
    double think_ms;
    double worst_ms;
} Contest;

static guint timed_choice(Contest *contest, const Field *field, GRand *rand)
{
    double start = cpu_time_ms();
    guint cell = opponent_choose(contest->level, field, rand);
    double spent = cpu_time_ms() - start;
    contest->moves++;
    contest->think_ms += spent;
    contest->worst_ms = MAX(contest->worst_ms, spent);
    return cell;
}

static void play(Contest *contest, guint32 game)
{
    /* The dealer's generator is its own, so a player's draws say nothing of the mines. */
    guint32 seed = (guint32)contest->seed;
    g_autoptr(GRand) dealer = g_rand_new_with_seed_array((guint32[]){seed, game, 0}, 3);
    g_autoptr(GRand) players = g_rand_new_with_seed_array((guint32[]){seed, game, 1}, 3);
    Player side = game % 2 == 0 ? PLAYER_A : PLAYER_B;

    Field field;
    field_init(&field, contest->shape);
    while (!field_is_finished(&field)) {
        guint cell = field.turn == side ? timed_choice(contest, &field, players)
                                        : opponent_choose(contest->rival, &field, players);
        fixture_click(&field, cell, dealer);
    }
    contest->wins += field_leader(&field) == side;
    contest->draws += field_leader(&field) == PLAYER_NONE;
    contest->margin += field.score[side] - field.score[player_other(side)];
}

static void report(const Contest *contest)
{
    double games = contest->games;
    double share = (contest->wins + contest->draws / 2.0) / games;
    double variance = (contest->wins + contest->draws / 4.0) / games - share * share;
    g_print("points %.2f\n", 100 * share);
    g_print("points_standard_error %.2f\n", 100 * sqrt(variance / games));
    g_print("games %d\nwins %u\ndraws %u\n", contest->games, contest->wins, contest->draws);
    g_print("mean_margin %.2f\n", contest->margin / games);
    g_print("think_ms %.2f\n", contest->think_ms / MAX(contest->moves, 1));
    g_print("think_ms_worst %.2f\n", contest->worst_ms);
}

static gboolean read_options(Contest *contest, int argc, char **argv, GError **error)
{
    g_autofree char *level = NULL;
    g_autofree char *rival = NULL;
    g_autofree char *field = NULL;
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_INT, &contest->seed, "Which games (default 1)", "N"},
        {"games", 0, 0, G_OPTION_ARG_INT, &contest->games, "How many (default 2000)", "N"},
        {"level", 0, 0, G_OPTION_ARG_STRING, (gpointer)&level, "Measured (default expert)", "NAME"},
        {"rival", 0, 0, G_OPTION_ARG_STRING, (gpointer)&rival, "Against (default greedy)", "NAME"},
        {"field", 0, 0, G_OPTION_ARG_STRING, (gpointer)&field, "On (default classic)", "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, error))
        return FALSE;
    if (argc > 1 || contest->games < 1) {
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                            argc > 1 ? "Only options are taken; see --help."
                                     : "--games must be 1 or more.");
        return FALSE;
    }
    return (!field || field_shape_parse(field, &contest->shape, error)) &&
           (!level || opponent_level_parse(level, &contest->level, error)) &&
           (!rival || opponent_level_parse(rival, &contest->rival, error));
}

int main(int argc, char **argv)
{
    (void)setlocale(LC_CTYPE, "");
    Contest contest = {.level = OPPONENT_EXPERT,
                       .rival = OPPONENT_GREEDY,
                       .shape = FIELD_CLASSIC,
                       .seed = 1,
                       .games = 2000};
    g_autoptr(GError) error = NULL;
    if (!read_options(&contest, argc, argv, &error)) {
        g_printerr("%s\n", error->message);
        return EXIT_FAILURE;
    }
    for (int game = 0; game < contest.games; game++)
        play(&contest, (guint32)game);
    report(&contest);
    return EXIT_SUCCESS;
}
