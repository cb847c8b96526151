#include "plugin/core/seats/chat/sending/upload-budget.h"

#include "base/state-file.h"
#include "plugin/core/clock.h"
#include "plugin/core/disk/duel-folders.h"

#define GROUP "Uploads"
#define DAY_MS ((gint64)24 * 3600 * 1000)

static gboolean count_one(GKeyFile *file, void *is_allowed)
{
    gint64 today = clock_now() / DAY_MS;
    gboolean is_today = g_key_file_get_int64(file, GROUP, "day", NULL) == today;
    int count = is_today ? g_key_file_get_integer(file, GROUP, "count", NULL) : 0;
    *(gboolean *)is_allowed = count < UPLOADS_PER_DAY;
    g_key_file_set_int64(file, GROUP, "day", today);
    g_key_file_set_integer(file, GROUP, "count", MIN(count, UPLOADS_PER_DAY - 1) + 1);
    return TRUE;
}

gboolean upload_budget_spend(const char *account)
{
    static const StateFormat format = {.version = 1};
    g_autofree char *which = duel_folder_path(account, DUELS_OPEN);
    g_autofree char *folder = g_path_get_dirname(which);
    g_autofree char *path = g_build_filename(folder, "uploads.ini", NULL);
    gboolean is_allowed = FALSE;
    return state_file_update(path, &format, count_one, &is_allowed, NULL) && is_allowed;
}
