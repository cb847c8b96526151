#include "plugin/games/mastermind/rules/stats.h"

#include "plugin/games/mastermind/rules/share.h"

/* Far above real use, and far enough below G_MAXINT for the sums. */
#define MAX_GAMES 100000000

static char *group_for(MastermindLevel level, gboolean helped)
{
    return g_strconcat(mastermind_level_ids[level], helped ? "-helped" : "", NULL);
}

static int get_number(GKeyFile *stats, const char *group, const char *key)
{
    if (!g_key_file_has_group(stats, group))
        return 0;
    g_autoptr(GError) error = NULL;
    int number = g_key_file_get_integer(stats, group, key, &error);
    return error ? -1 : number;
}

StatsTally stats_get(GKeyFile *stats, MastermindLevel level, gboolean helped)
{
    g_autofree char *group = group_for(level, helped);
    return (StatsTally){.played = get_number(stats, group, "played"),
                        .won = get_number(stats, group, "won"),
                        .guesses = get_number(stats, group, "guesses"),
                        .best = get_number(stats, group, "best")};
}

static gboolean is_possible(StatsTally tally)
{
    return tally.won >= 0 && tally.won <= tally.played && tally.played <= MAX_GAMES &&
           tally.guesses >= tally.won && tally.guesses <= tally.won * MASTERMIND_MAX_GUESSES &&
           tally.best >= MIN(tally.won, 1) && tally.best <= tally.guesses;
}

gboolean stats_are_valid(GKeyFile *stats)
{
    for (MastermindLevel level = 0; level < MASTERMIND_LEVELS; level++) {
        if (!is_possible(stats_get(stats, level, FALSE)) ||
            !is_possible(stats_get(stats, level, TRUE)))
            return FALSE;
    }
    return TRUE;
}

/* FALSE if the game is among the recent ones already. */
static gboolean remember(GKeyFile *stats, MastermindSetup setup)
{
    g_autofree char *code = share_encode(setup);
    g_auto(GStrv) earlier = g_key_file_get_string_list(stats, "recent", "games", NULL, NULL);
    if (earlier && g_strv_contains((const char *const *)earlier, code))
        return FALSE;
    const char *recent[STATS_REMEMBERED_GAMES] = {code};
    gsize count = 1;
    for (; earlier && earlier[count - 1] && count < STATS_REMEMBERED_GAMES; count++)
        recent[count] = earlier[count - 1];
    g_key_file_set_string_list(stats, "recent", "games", recent, count);
    return TRUE;
}

gboolean stats_record(GKeyFile *stats, const Mastermind *game)
{
    if (!remember(stats, game->setup))
        return FALSE;
    StatsTally tally = stats_get(stats, game->setup.level, game->helped);
    tally.played++;
    if (mastermind_state(game) == MASTERMIND_WON) {
        tally.best = tally.won == 0 ? game->guess_count : MIN(tally.best, game->guess_count);
        tally.won++;
        tally.guesses += game->guess_count;
    }
    g_autofree char *group = group_for(game->setup.level, game->helped);
    g_key_file_set_integer(stats, group, "played", tally.played);
    g_key_file_set_integer(stats, group, "won", tally.won);
    g_key_file_set_integer(stats, group, "guesses", tally.guesses);
    g_key_file_set_integer(stats, group, "best", tally.best);
    return TRUE;
}
