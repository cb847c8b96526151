#include "plugin/games/puzzle/files/album-file.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "base/file.h"
#include "base/text.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "skins/pictures/puzzle-pictures.h"

gboolean puzzle_album_file_is_album(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    /* Notepad adds ".txt" unasked. */
    return g_str_has_suffix(lower, ".puzzle") || g_str_has_suffix(lower, ".txt");
}

static char *fold(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

/* The path of the one entry with this name in any letter case; NULL for none or several. */
static char *find_entry(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autofree char *wanted = fold(name);
    int found = 0;
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *folded = fold(entry);
        if (g_str_equal(folded, wanted) && found++ == 0) {
            g_free(path);
            path = g_build_filename(folder, entry, NULL);
        }
    }
    return found == 1 ? g_steal_pointer(&path) : NULL;
}

/* As Windows would find it: with backslashes, and in any letter case. */
static char *find_loosely(const char *start, const char *typed)
{
    g_auto(GStrv) parts = g_strsplit_set(typed, "/\\", -1);
    char *path = g_strdup(g_path_is_absolute(typed) ? "/" : start);
    for (char **part = parts; path && *part; part++) {
        g_autofree char *folder = path;
        path = find_entry(folder, *part);
    }
    return path;
}

static char *find_builtin(const char *typed, GError **error)
{
    int index = puzzle_presets_find_builtin(typed);
    if (index >= 0)
        return g_strdup(puzzle_builtins[index].picture);
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < PUZZLE_N_BUILTINS; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", puzzle_builtins[i].picture);
    g_set_error(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID,
                _("There is no picture “%s”. The built-in ones are %s."), typed, names->str);
    return NULL;
}

char *puzzle_album_file_find_picture(const char *typed, gpointer folder, GError **error)
{
    if (g_ascii_strncasecmp(typed, PUZZLE_BUILTIN_PREFIX, strlen(PUZZLE_BUILTIN_PREFIX)) == 0)
        return find_builtin(typed, error);
    gboolean in_home = g_str_has_prefix(typed, "~/");
    const char *start = in_home ? g_get_home_dir() : folder, *rest = in_home ? typed + 2 : typed;
    g_autofree char *exact = g_canonicalize_filename(rest, start);
    if (g_file_test(exact, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&exact);
    g_autofree char *loose = find_loosely(start, rest);
    if (loose && g_file_test(loose, G_FILE_TEST_IS_REGULAR))
        return g_canonicalize_filename(loose, NULL);
    g_autofree char *shown = g_filename_display_name(exact);
    g_set_error(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID, _("There is no picture at “%s”."),
                shown);
    return NULL;
}

static char *folder_of(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_path_get_dirname(absolute);
}

PuzzleAlbum *puzzle_album_file_load(const char *path, GError **error)
{
    g_autofree char *folder = folder_of(path);
    g_autoptr(GBytes) data = file_read(path, PUZZLE_ALBUM_MAX_BYTES, error);
    g_autofree char *text =
        data ? text_decode(g_bytes_get_data(data, NULL), g_bytes_get_size(data), error) : NULL;
    PuzzleAlbum *album =
        text ? puzzle_album_read(text, puzzle_album_file_find_picture, folder, error) : NULL;
    if (!album) {
        g_autofree char *name = g_filename_display_basename(path);
        g_prefix_error(error, "%s: ", name);
    }
    return album;
}

static void make_relative(char *picture, const char *prefix)
{
    if (g_str_has_prefix(picture, prefix) && g_utf8_validate(picture, -1, NULL) &&
        !strpbrk(picture, "\r\n\"~:") && !g_ascii_isspace(picture[strlen(prefix)]))
        memmove(picture, picture + strlen(prefix), strlen(picture) - strlen(prefix) + 1);
}

gboolean puzzle_album_file_save(const PuzzleAlbum *album, const char *path, GError **error)
{
    g_autoptr(PuzzleAlbum) copy = puzzle_album_copy(album);
    g_autofree char *folder = folder_of(path);
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    for (guint i = 0; i < copy->len; i++) {
        PuzzleLevel *level = copy->pdata[i];
        make_relative(level->picture, prefix);
        if (g_str_equal(level->property, "res"))
            make_relative(level->value, prefix);
    }
    g_autofree char *settings = puzzle_album_write(copy);
    g_autofree char *text = g_strconcat("version=" PUZZLE_ALBUM_VERSION "\n\n", settings, NULL);
    return g_file_set_contents(path, text, -1, error);
}

PuzzleAlbum *puzzle_album_file_builtin(void)
{
    g_autoptr(GBytes) text = g_resource_lookup_data(puzzle_pictures_get_resource(),
                                                    "/parlour/puzzle/tour.puzzle", 0, NULL);
    return puzzle_album_read(g_bytes_get_data(text, NULL), NULL, NULL, NULL);
}
