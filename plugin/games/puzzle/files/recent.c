#include "plugin/games/puzzle/files/recent.h"

#include <glib/gstdio.h>
#include <string.h>
#include <utime.h>

#include "base/file.h"
#include "base/state-file.h"

#define FILE_NAME "puzzle-recent.ini"
#define GROUP "recent"
#define DAY_SECONDS (G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND)

static gboolean keep(GKeyFile *file, void *result)
{
    g_key_file_unref(*(GKeyFile **)result);
    *(GKeyFile **)result = g_key_file_ref(file);
    return TRUE;
}

static const StateFormat format = {.version = 1, .parse = keep};

static GKeyFile *peek(void)
{
    g_autofree char *path = state_file_path(FILE_NAME);
    GKeyFile *file = g_key_file_new();
    state_file_peek(path, &format, (void *)&file);
    return file;
}

static gboolean update(gboolean (*change)(GKeyFile *, void *), const char *value, GError **error)
{
    g_autofree char *path = state_file_path(FILE_NAME);
    return state_file_update(path, &format, change, (void *)value, error);
}

/* They are stored as URIs, since a path need not be UTF-8. */
GStrv puzzle_recent_pictures(void)
{
    g_autoptr(GKeyFile) file = peek();
    g_auto(GStrv) uris = g_key_file_get_string_list(file, GROUP, "pictures", NULL, NULL);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (int i = 0; uris && uris[i] && i < PUZZLE_RECENT_MOST; i++) {
        g_autofree char *path = g_filename_from_uri(uris[i], NULL, NULL);
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

static gboolean put_first(GKeyFile *file, void *uri)
{
    g_auto(GStrv) earlier = g_key_file_get_string_list(file, GROUP, "pictures", NULL, NULL);
    const char *uris[PUZZLE_RECENT_MOST] = {uri};
    gsize count = 1;
    for (char **other = earlier; other && *other && count < PUZZLE_RECENT_MOST; other++)
        if (!g_str_equal(*other, uri))
            uris[count++] = *other;
    g_key_file_set_string_list(file, GROUP, "pictures", uris, count);
    return TRUE;
}

gboolean puzzle_recent_add(const char *picture, GError **error)
{
    g_autofree char *uri = g_filename_to_uri(picture, NULL, NULL);
    if (puzzle_recent_is_pasted(picture))
        g_utime(picture, NULL);
    return !uri || update(put_first, uri, error);
}

char *puzzle_recent_day(void)
{
    g_autoptr(GKeyFile) file = peek();
    char *day = g_key_file_get_string(file, GROUP, "day", NULL);
    return day ? day : g_strdup("");
}

static gboolean put_day(GKeyFile *file, void *day)
{
    g_key_file_set_string(file, GROUP, "day", day);
    return TRUE;
}

gboolean puzzle_recent_set_day(const char *day, GError **error)
{
    return update(put_day, day, error);
}

/* Not puzzle-pictures/, whose pictures version 0.1 let .puzzle files rely on for good. */
char *puzzle_recent_pasted_folder(void)
{
    return state_file_path("pasted-pictures");
}

gboolean puzzle_recent_is_pasted(const char *picture)
{
    g_autofree char *pasted = puzzle_recent_pasted_folder(), *folder = g_path_get_dirname(picture);
    return g_str_equal(folder, pasted);
}

/* As bytes, so that damaged files and newer ones count too. So does one that cannot be read. */
static gboolean is_named_anywhere(const char *picture_name)
{
    g_autofree char *folder = state_file_path("");
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = state_file_path(name);
        if (!g_str_has_prefix(name, "puzzle-") || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        g_autoptr(GBytes) data = file_read(path, STATE_FILE_MAX_BYTES, NULL);
        if (!data || memmem(g_bytes_get_data(data, NULL), g_bytes_get_size(data), picture_name,
                            strlen(picture_name)))
            return TRUE;
    }
    return !entries;
}

void puzzle_recent_clear_pasted(gint64 now)
{
    g_autofree char *folder = puzzle_recent_pasted_folder();
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (g_str_has_prefix(name, "pasted-") && g_stat(path, &status) == 0 &&
            now - status.st_mtime >= PUZZLE_PASTED_DAYS * DAY_SECONDS && !is_named_anywhere(name))
            g_unlink(path);
    }
}
