#include "plugin/games/mastermind/files/files.h"

#include <glib/gi18n-lib.h>

#include "base/file.h"
#include "base/state-file.h"
#include "plugin/games/mastermind/files/save.h"
#include "plugin/games/mastermind/files/tries.h"
#include "plugin/games/mastermind/rules/stats.h"

#define STATISTICS "mastermind-statistics.ini"

gboolean files_load_game(const char *path, Mastermind *game, GError **error)
{
    g_autoptr(GBytes) data = file_read(path, SAVE_MAX_BYTES, error);
    if (data && save_parse(g_bytes_get_data(data, NULL), g_bytes_get_size(data), game, error))
        return TRUE;
    g_autofree char *name = g_filename_display_basename(path);
    /* Translators: %s is a file's name. A sentence that says why comes after the space. */
    g_prefix_error(error, _("Cannot load “%s”. "), name);
    return FALSE;
}

gboolean files_save_game(const char *path, const Mastermind *game, GError **error)
{
    g_autoptr(GKeyFile) file = save_to_key_file(game);
    if (g_key_file_save_to_file(file, path, error))
        return TRUE;
    g_autofree char *name = g_filename_display_basename(path);
    /* Translators: %s is a file's name. A sentence that says why comes after the space. */
    g_prefix_error(error, _("Cannot save “%s”. "), name);
    return FALSE;
}

static gboolean parse_autosave(GKeyFile *file, void *game)
{
    return save_from_key_file(file, game, NULL);
}

static const StateFormat autosave_format = {.version = SAVE_VERSION, .parse = parse_autosave};

gboolean files_load_autosave(const char *path, Mastermind *game, GError **error)
{
    return state_file_read(path, &autosave_format, game, error);
}

gboolean files_peek_autosave(const char *path, Mastermind *game)
{
    return state_file_peek(path, &autosave_format, game);
}

gboolean files_autosave(const char *path, const Mastermind *game, GError **error)
{
    if (!game)
        return state_file_remove(path, SAVE_VERSION, error);
    g_autoptr(GKeyFile) file = save_to_key_file(game);
    return state_file_save(path, SAVE_VERSION, file, error);
}

static gboolean parse_statistics(GKeyFile *file, void *result)
{
    GKeyFile **stats = result;
    g_key_file_unref(*stats);
    *stats = g_key_file_ref(file);
    return stats_are_valid(file);
}

static const StateFormat statistics_format = {.version = STATS_VERSION, .parse = parse_statistics};

GKeyFile *files_load_statistics(GError **error)
{
    g_autofree char *path = state_file_path(STATISTICS);
    g_autoptr(GKeyFile) stats = g_key_file_new();
    return state_file_read_statistics(path, &statistics_format, (void *)&stats, error)
               ? g_steal_pointer(&stats)
               : NULL;
}

typedef struct {
    const Mastermind *game;
    gboolean *first_try;
} Result;

static gboolean record(GKeyFile *stats, void *data)
{
    const Result *result = data;
    if (!stats_are_valid(stats))
        return FALSE;
    *result->first_try = stats_record(stats, result->game);
    return TRUE;
}

gboolean files_record_result(const Mastermind *game, gboolean *first_try, GError **error)
{
    g_autofree char *path = state_file_path(STATISTICS);
    g_autoptr(GError) unnoted = NULL;
    tries_note(game, first_try, &unnoted);
    /* A game of the day belongs to no level. */
    if (*first_try && !*game->day &&
        !state_file_update(path, &statistics_format, record, &(Result){game, first_try}, error))
        return FALSE;
    if (!unnoted)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&unnoted));
    return FALSE;
}
