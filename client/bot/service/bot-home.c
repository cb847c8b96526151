#include "client/bot/service/bot-home.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/file.h>
#include <unistd.h>

#include "plugin/core/disk/duel-folders.h"

char *bot_home_path(const char *account, const char *name)
{
    return g_build_filename(g_get_user_data_dir(), "parlour", "bot",
                            duel_name(account, "").peer_key, name, NULL);
}

gboolean bot_home_lock(const char *account, GError **error)
{
    g_autofree char *path = bot_home_path(account, "lock");
    g_autofree char *folder = g_path_get_dirname(path);
    int fd = g_mkdir_with_parents(folder, 0700) == 0
                 ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)
                 : -1;
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0)
        return TRUE;
    int cause = errno;
    if (fd >= 0)
        close(fd);
    g_autofree char *shown = g_filename_display_name(folder);
    if (cause == EWOULDBLOCK)
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN,
                    _("Another parlour-bot is running for %s, with its files in %s."), account,
                    shown);
    else
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause),
                    _("Cannot keep the bot’s files in %s: %s"), shown, g_strerror(cause));
    return FALSE;
}
