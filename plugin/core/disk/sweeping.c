#include "plugin/core/disk/sweeping.h"

#include <glib/gstdio.h>

#include "base/state-file.h"
#include "plugin/core/disk/duel-folders.h"

/* As GLib names the file that it writes and then renames. */
#define TEMPORARY_NAME "\\.(state|duel|ini|png)\\.[0-9A-Z]{6}$"

static void sweep_folder(char *folder, const GRegex *temporary, gboolean is_settled, gint64 now)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        gboolean is_state = g_str_has_suffix(name, ".state");
        if (is_state ? !is_settled : !g_regex_match(temporary, name, 0, NULL))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (g_lstat(path, &status) == 0 &&
            now - status.st_mtime > (is_state ? SWEEP_SETTLED_SECONDS : SWEEP_TEMPORARY_SECONDS))
            g_unlink(path);
    }
    g_free(folder);
}

void sweep_files(const char *account, gint64 now)
{
    g_autoptr(GRegex) temporary = g_regex_new(TEMPORARY_NAME, 0, 0, NULL);
    sweep_folder(duel_folder_path(account, DUELS_OPEN), temporary, FALSE, now);
    sweep_folder(duel_folder_path(account, DUELS_SETTLED), temporary, TRUE, now);
    sweep_folder(g_build_filename(g_get_user_config_dir(), "parlour", NULL), temporary, FALSE, now);
    char *data = state_file_path("");
    g_autoptr(GDir) dir = g_dir_open(data, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        sweep_folder(state_file_path(name), temporary, FALSE, now);
    sweep_folder(data, temporary, FALSE, now);
}
