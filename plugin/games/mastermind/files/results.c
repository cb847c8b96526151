#include "plugin/games/mastermind/files/results.h"

#include "plugin/games/mastermind/rules/share.h"

#define GAME_ID "mastermind"

typedef struct {
    const Mastermind *game;
    gboolean first_try;
} Finished;

static void write_game(GKeyFile *file, const char *group, const void *data)
{
    const Finished *finished = data;
    const Mastermind *game = finished->game;
    char digits[MASTERMIND_MAX_GUESSES][CODE_PEGS + 1];
    const char *guesses[MASTERMIND_MAX_GUESSES] = {0};
    for (int column = 0; column < game->guess_count; column++) {
        code_to_digits(game->guesses[column], digits[column]);
        guesses[column] = digits[column];
    }
    g_autofree char *code = share_encode(game->setup);
    g_key_file_set_string(file, group, "code", code);
    g_key_file_set_string_list(file, group, "guesses", guesses, game->guess_count);
    g_key_file_set_boolean(file, group, "helped", game->helped);
    g_key_file_set_boolean(file, group, "repeated", !finished->first_try);
}

gboolean mastermind_results_add(const Mastermind *game, gboolean first_try, GError **error)
{
    return solo_results_add(GAME_ID, *game->day ? game->day : NULL, write_game,
                            &(Finished){game, first_try}, error);
}

gboolean mastermind_results_read(const SoloResult *result, Mastermind *game, gboolean *first_try)
{
    g_autofree char *code = g_key_file_get_string(result->file, result->group, "code", NULL);
    g_auto(GStrv) guesses =
        g_key_file_get_string_list(result->file, result->group, "guesses", NULL, NULL);
    MastermindSetup setup;
    if (!code || !share_decode(code, &setup, NULL))
        return FALSE;
    Mastermind read = mastermind_start(setup);
    for (char **digits = guesses; digits && *digits; digits++) {
        Code guess = 0;
        if (!code_from_digits(*digits, &guess) || !mastermind_set_draft(&read, guess))
            return FALSE;
        mastermind_evaluate(&read);
    }
    /* That is how a game with guesses left has ended. */
    mastermind_give_up(&read);
    read.helped = g_key_file_get_boolean(result->file, result->group, "helped", NULL);
    g_strlcpy(read.day, result->day ? result->day : "", sizeof read.day);
    *game = read;
    *first_try = !g_key_file_get_boolean(result->file, result->group, "repeated", NULL);
    return TRUE;
}

gboolean mastermind_results_find_day(const char *day, Mastermind *game)
{
    g_autoptr(GPtrArray) results = solo_results_read(NULL);
    const SoloResult *result = solo_results_find_day(results, GAME_ID, day);
    gboolean first_try = FALSE;
    return result && mastermind_results_read(result, game, &first_try);
}
