#include "plugin/games/mastermind/files/files.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/state-file.h"
#include "plugin/games/mastermind/files/save.h"
#include "plugin/games/mastermind/rules/stats.h"

#define AUTOSAVE "mastermind-autosave.ini"
#define STATISTICS "mastermind-statistics.ini"

static gboolean read_game(const char *path, Mastermind *game, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0) {
        int cause = errno;
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), "%s.", g_strerror(cause));
        return FALSE;
    }
    /* Reading a pipe, a device or a film would freeze the window. */
    if (!S_ISREG(status.st_mode) || status.st_size > SAVE_MAX_BYTES) {
        g_set_error_literal(error, SAVE_ERROR, SAVE_ERROR_FOREIGN,
                            _("It is not a saved Mastermind game."));
        return FALSE;
    }
    g_autofree char *data = NULL;
    gsize length = 0;
    return g_file_get_contents(path, &data, &length, error) &&
           save_parse(data, length, game, error);
}

gboolean files_load_game(const char *path, Mastermind *game, GError **error)
{
    if (read_game(path, game, error))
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

gboolean files_load_autosave(Mastermind *game, GError **error)
{
    g_autofree char *path = state_file_path(AUTOSAVE);
    g_autoptr(GKeyFile) file = state_file_load(path, SAVE_VERSION, error);
    if (!file || state_file_get_version(file) == 0)
        return FALSE;
    if (save_from_key_file(file, game, NULL))
        return TRUE;
    state_file_set_aside(path, error);
    return FALSE;
}

gboolean files_peek_autosave(Mastermind *game)
{
    g_autofree char *path = state_file_path(AUTOSAVE);
    return read_game(path, game, NULL);
}

gboolean files_autosave(const Mastermind *game, GError **error)
{
    g_autofree char *path = state_file_path(AUTOSAVE);
    if (!game)
        return state_file_remove(path, SAVE_VERSION, error);
    g_autoptr(GKeyFile) file = save_to_key_file(game);
    return state_file_save(path, SAVE_VERSION, file, error);
}

GKeyFile *files_load_statistics(GError **error)
{
    g_autofree char *path = state_file_path(STATISTICS);
    g_autoptr(GKeyFile) stats = state_file_load(path, STATS_VERSION, error);
    if (!stats || stats_are_valid(stats))
        return g_steal_pointer(&stats);
    state_file_set_aside(path, error);
    return NULL;
}

gboolean files_record_result(const Mastermind *game, GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(GKeyFile) stats = files_load_statistics(&problem);
    /* Damaged statistics are out of the way by now, and this game begins the new ones. */
    if (g_error_matches(problem, STATE_FILE_ERROR, STATE_FILE_ERROR_DAMAGED))
        stats = g_key_file_new();
    g_autofree char *path = state_file_path(STATISTICS);
    if (stats && stats_record(stats, game) && !state_file_save(path, STATS_VERSION, stats, error))
        return FALSE;
    if (!problem)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&problem));
    return FALSE;
}
