#include "plugin/shell/home/solo-entries.h"

#include <glib/gi18n.h>

#include "plugin/shell/app/app.h"

static gboolean describe(const Game *game, const SoloResult *result, GameResultWords *words)
{
    return game && result && game->describe_result && game->describe_result(result, words);
}

static void add_daily(GPtrArray *entries, const Game *game, const SoloResult *result)
{
    GameResultWords words = {0};
    gboolean is_done = describe(game, result, &words);
    home_entries_add(entries,
                     (HomeEntry){
                         .section = HOME_TODAY,
                         .title = g_strdup(_(game->title)),
                         .detail = is_done ? g_strdup(words.result) : g_strdup(_("Not done yet")),
                         .action = is_done ? HOME_SHARE : HOME_PLAY_DAILY,
                         .subject = words.to_share,
                         .game = game,
                     });
    g_free(words.what);
    g_free(words.result);
}

static gboolean add_finished(GPtrArray *entries, const SoloResult *result)
{
    const Game *game = app_find_game(result->game);
    GameResultWords words = {0};
    if (!describe(game, result, &words))
        return FALSE;
    g_autofree char *date = result->day ? NULL : home_describe_date(result->date);
    g_autofree char *what = g_strjoin(" · ", words.what, date, NULL);
    home_entries_add(entries, (HomeEntry){
                                  .section = HOME_SOLO,
                                  .title = g_strdup(_(game->title)),
                                  .detail = g_strjoin("\n", what, words.result, NULL),
                                  .action = HOME_SHARE,
                                  .subject = words.to_share,
                                  .game = game,
                              });
    g_free(words.what);
    g_free(words.result);
    return TRUE;
}

void solo_entries_add(GPtrArray *entries, const GPtrArray *results, const char *today, guint count)
{
    for (const Game *const *game = app_get_games(); *game; game++) {
        if ((*game)->open_daily)
            add_daily(entries, *game, solo_results_find_day(results, (*game)->id, today));
    }
    for (guint i = 0, added = 0; i < results->len && added < count; i++)
        added += add_finished(entries, results->pdata[i]);
}
