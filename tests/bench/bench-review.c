/* How long a review takes, and whether its chances of winning come true in expert games. */
#include "plugin/games/minefield/engine/judge.h"
#include "plugin/games/minefield/engine/opponent.h"
#include "plugin/games/minefield/engine/verdict.h"
#include "plugin/games/minefield/rules/position.h"
#include "protocol/game/record.h"
#include "tests/bench/cpu-time.h"
#include "tests/games/minefield/rules/fixtures.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TENTHS 10
#define TIMED_GAMES 10
/* Neighbouring fields have nearly the same chance, so one in so many says as much as all. */
#define STRIDE 12

typedef struct {
    guint count;
    double predicted;
    double actual;
} Tenth;

typedef struct {
    FieldShape shape;
    int seed;
    int games;
    char *keep;
    GMutex lock;
    Tenth tenths[TENTHS];
} Trial;

static Record *play(const Trial *trial, guint32 game)
{
    guint32 seed = (guint32)trial->seed;
    /* The dealer's generator is its own, so a player's draws say nothing of the mines. */
    g_autoptr(GRand) dealer = g_rand_new_with_seed_array((guint32[]){seed, game, 0}, 3);
    g_autoptr(GRand) players = g_rand_new_with_seed_array((guint32[]){seed, game, 1}, 3);
    Record *record = record_new();
    record->variant = field_shape_variant(trial->shape);
    Link links[2][CHAIN_LENGTH + 1];
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        Link secret;
        memcpy(secret.bytes, fixture_seed(dealer).bytes, sizeof secret.bytes);
        chain_expand(&record->id, player, &secret, CHAIN_LENGTH, links[player]);
    }

    Field field;
    field_init(&field, trial->shape);
    while (!field_is_finished(&field)) {
        guint cell = opponent_choose(OPPONENT_EXPERT, &field, players);
        record->moves[record->count++] = (guint8)cell;
        for (Player player = PLAYER_A; player <= PLAYER_B; player++)
            record->links[player] = links[player][record->count];
        Seed toss = chain_seed(&record->id, &record->links[PLAYER_A], &record->links[PLAYER_B]);
        g_autoptr(DealTable) table = deal_table_new(&field, DEAL_STATE_LIMIT, NULL);
        Layout layout;
        deal_table_draw(table, &toss, &layout);
        field_open(&field, cell, &layout);
    }
    return record;
}

static Record *play_or_read(const Trial *trial, guint game)
{
    if (!trial->keep)
        return play(trial, game);
    g_autofree char *path = g_strdup_printf("%s/%s-%d-%u.duel", trial->keep,
                                            field_shape_name(trial->shape), trial->seed, game);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        g_autoptr(Record) played = play(trial, game);
        text = record_to_text(played);
        g_file_set_contents(path, text, -1, &error);
    }
    Record *record = error ? NULL : record_parse(text, strlen(text), &error);
    g_assert_no_error(error);
    return record;
}

static double chance_on(const Field *field)
{
    g_autoptr(DealTable) table = deal_table_new(field, DEAL_STATE_LIMIT, NULL);
    double odds[FIELD_MAX_CELLS];
    deal_table_odds(table, odds);
    g_autoptr(Judge) judge = judge_new(field, odds);
    return judge_chance(judge);
}

static void try_game(gpointer number, gpointer data)
{
    Trial *trial = data;
    guint game = GPOINTER_TO_UINT(number) - 1;
    g_autoptr(Record) record = play_or_read(trial, game);
    g_autoptr(GArray) fields = minefield_replay(record, NULL, NULL);
    Player winner = field_leader(&g_array_index(fields, Field, record->count));
    for (guint n = game % STRIDE; n < record->count; n += STRIDE) {
        const Field *field = &g_array_index(fields, Field, n);
        double chance = chance_on(field);
        g_mutex_lock(&trial->lock);
        Tenth *tenth = &trial->tenths[MIN((int)(chance * TENTHS), TENTHS - 1)];
        tenth->count++;
        tenth->predicted += chance;
        tenth->actual += winner == PLAYER_NONE ? 0.5 : winner == field->turn;
        g_mutex_unlock(&trial->lock);
    }
}

static void time_reviews(const Trial *trial)
{
    guint games = MIN(TIMED_GAMES, (guint)trial->games);
    guint clicks = 0;
    double total = 0;
    double worst = 0;
    for (guint game = 0; game < games; game++) {
        g_autoptr(Record) record = play_or_read(trial, game);
        double start = cpu_time_ms();
        g_autoptr(GArray) fields = minefield_replay(record, NULL, NULL);
        verdicts_free(verdicts_new(fields, NULL));
        double seconds = (cpu_time_ms() - start) / 1000;
        clicks += record->count;
        total += seconds;
        worst = MAX(worst, seconds);
    }
    g_print("seconds %.2f\nseconds_worst %.2f\n", total / games, worst);
    g_print("mean_clicks %u\n", clicks / games);
}

static void calibrate(Trial *trial)
{
    GThreadPool *pool = g_thread_pool_new(try_game, trial, (int)g_get_num_processors(), TRUE, NULL);
    for (int game = 1; game <= trial->games; game++)
        g_thread_pool_push(pool, GUINT_TO_POINTER(game), NULL);
    g_thread_pool_free(pool, FALSE, TRUE);

    double largest = 0;
    for (guint i = 0; i < TENTHS; i++) {
        const Tenth *tenth = &trial->tenths[i];
        double gap = 100 * (tenth->actual - tenth->predicted) / MAX(tenth->count, 1);
        g_print("tenth_%u_fields %u\ntenth_%u_gap %.2f\n", i + 1, tenth->count, i + 1, gap);
        largest = MAX(largest, fabs(gap));
    }
    g_print("calibration %.2f\ngames %d\nseed %d\n", largest, trial->games, trial->seed);
}

static gboolean read_options(Trial *trial, int argc, char **argv, GError **error)
{
    g_autofree char *field = NULL;
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_INT, &trial->seed, "Which games (default: new ones)", "N"},
        {"games", 0, 0, G_OPTION_ARG_INT, &trial->games, "How many (default 2000)", "N"},
        {"keep", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&trial->keep,
         "Save the games here, and play none that is here already", "FOLDER"},
        {"field", 0, 0, G_OPTION_ARG_STRING, (gpointer)&field, "On (default classic)", "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, error))
        return FALSE;
    const char *mistake = NULL;
    if (argc > 1)
        mistake = "Only options are taken; see --help.";
    else if (trial->games < 1)
        mistake = "--games must be 1 or more.";
    else if (trial->keep && g_mkdir_with_parents(trial->keep, 0777) != 0)
        mistake = "The folder for --keep cannot be made.";
    if (mistake)
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, mistake);
    return !mistake && (!field || field_shape_parse(field, &trial->shape, error));
}

int main(int argc, char **argv)
{
    (void)setlocale(LC_CTYPE, "");
    static Trial trial = {.games = 2000};
    trial.shape = FIELD_CLASSIC;
    trial.seed = g_random_int_range(1000, G_MAXINT);
    g_autoptr(GError) error = NULL;
    if (!read_options(&trial, argc, argv, &error)) {
        g_printerr("%s\n", error->message);
        return EXIT_FAILURE;
    }
    time_reviews(&trial);
    calibrate(&trial);
    return EXIT_SUCCESS;
}
