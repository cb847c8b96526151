#include "client/bot/room/stand-in-file.h"

#include <glib/gstdio.h>

#include "base/jid.h"
#include "base/state-file.h"
#include "client/bot/report.h"
#include "client/bot/service/bot-home.h"
#include "plugin/core/seats/page/link-list.h"

#define VERSION 1
#define GROUP "StandIn"

StandInFile *stand_in_file_new(const char *guest, const char *identity)
{
    StandInFile file = {
        .id = token_new(), .guest = g_strdup(guest), .identity = g_strdup(identity)};
    return g_memdup2(&file, sizeof file);
}

void stand_in_file_free(StandInFile *file)
{
    g_free(file->id);
    g_free(file->guest);
    g_free(file->identity);
    g_free(file->nick);
    g_free(file);
}

char *stand_in_file_alias(const StandInFile *file, const char *account)
{
    return g_strdup_printf("guest-%s.%s", file->id, account);
}

static char *folder_of(const char *account)
{
    return bot_home_path(account, "stand-ins");
}

void stand_in_file_save(const StandInFile *file, const char *account)
{
    g_autofree char *folder = folder_of(account);
    g_autofree char *path = g_strdup_printf("%s/%s.ini", folder, file->id);
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_autoptr(GError) error = NULL;
    g_key_file_set_string(keys, GROUP, "guest", file->guest);
    g_key_file_set_string(keys, GROUP, "identity", file->identity);
    g_key_file_set_string(keys, GROUP, "nick", file->nick);
    g_key_file_set_boolean(keys, GROUP, "unfinished", file->is_unfinished);
    if (!state_file_save(path, VERSION, keys, &error))
        report("%s", error->message);
}

static gboolean parse(GKeyFile *keys, void *result)
{
    StandInFile *file = result;
    file->guest = g_key_file_get_string(keys, GROUP, "guest", NULL);
    file->identity = g_key_file_get_string(keys, GROUP, "identity", NULL);
    file->nick = g_key_file_get_string(keys, GROUP, "nick", NULL);
    file->is_unfinished = g_key_file_get_boolean(keys, GROUP, "unfinished", NULL);
    return file->guest && jid_resource(file->guest) && file->identity && file->nick;
}

static StandInFile *read_file(const char *path, const char *name)
{
    static const StateFormat format = {.version = VERSION, .parse = parse};
    g_autoptr(GError) error = NULL;
    StandInFile *file = g_new0(StandInFile, 1);
    file->id = g_strndup(name, TOKEN_DIGITS);
    if (token_is_valid(file->id) && g_str_equal(name + TOKEN_DIGITS, ".ini") &&
        state_file_read(path, &format, file, &error))
        return file;
    if (error)
        report("%s", error->message);
    stand_in_file_free(file);
    return NULL;
}

/* It follows no symbolic link. */
static void remove_tree(const char *top)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(top));
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autoptr(GDir) dir =
            g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
        for (const char *name; dir && (name = g_dir_read_name(dir));)
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    }
    for (guint i = paths->len; i-- > 0;)
        g_remove(paths->pdata[i]);
}

static void remove_games(const StandInFile *file, const char *account)
{
    g_autofree char *alias = stand_in_file_alias(file, account);
    g_autofree char *open = duel_folder_path(alias, DUELS_OPEN);
    g_autofree char *folder = g_path_get_dirname(open);
    g_autofree char *evening = evening_file_path(alias, file->guest);
    remove_tree(folder);
    g_unlink(evening);
}

static gboolean has_lapsed(const StandInFile *file, const char *path, gint64 now)
{
    GStatBuf status;
    return g_lstat(path, &status) == 0 &&
           now - status.st_mtime >
               (file->is_unfinished ? STAND_IN_KEPT_UNFINISHED_SECONDS : STAND_IN_KEPT_SECONDS);
}

GPtrArray *stand_in_files_load(const char *account, const char *room, gint64 now)
{
    GPtrArray *files = g_ptr_array_new();
    g_autofree char *folder = folder_of(account);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        StandInFile *file = read_file(path, name);
        g_autofree char *bare = file ? jid_bare(file->guest) : NULL;
        if (file && has_lapsed(file, path, now)) {
            remove_games(file, account);
            g_unlink(path);
        } else if (file && g_str_equal(bare, room)) {
            g_ptr_array_add(files, g_steal_pointer(&file));
        }
        g_clear_pointer(&file, stand_in_file_free);
    }
    return files;
}
