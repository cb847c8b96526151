#include "plugin/games/puzzle/files/album-file.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "base/file.h"
#include "base/text.h"
#include "plugin/games/puzzle/files/picture.h"
#include "plugin/games/puzzle/files/recent.h"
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
    if (puzzle_presets_is_town(typed, NULL))
        return g_strdup(typed);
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

static int compare_names(const void *first, const void *second)
{
    g_autofree char *one = g_filename_display_name(*(char *const *)first);
    g_autofree char *other = g_filename_display_name(*(char *const *)second);
    g_autofree char *one_folded = fold(one), *other_folded = fold(other);
    g_autofree char *one_key = g_utf8_collate_key_for_filename(one_folded, -1);
    g_autofree char *other_key = g_utf8_collate_key_for_filename(other_folded, -1);
    return strcmp(one_key, other_key);
}

static gboolean list_folder(const char *folder, GPtrArray *pictures, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    for (const char *name;
         entries && found->len <= PUZZLE_ALBUM_MAX_LEVELS && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name != '.' && puzzle_picture_is_named_so(name) &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(found, g_steal_pointer(&path));
    }
    if (entries && found->len == 0)
        g_set_error_literal(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID,
                            _("There are no pictures in this folder itself."));
    if (found->len == 0)
        return FALSE;
    g_ptr_array_sort(found, compare_names);
    g_ptr_array_extend_and_steal(pictures, g_steal_pointer(&found));
    return TRUE;
}

static gboolean list_pictures(const char *path, GPtrArray *pictures, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return list_folder(path, pictures, error);
    if (puzzle_album_file_is_album(path)) {
        g_set_error_literal(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID,
                            _("This is an album of its own. Open it by itself."));
        return FALSE;
    }
    g_ptr_array_add(pictures, g_strdup(path));
    return file_check(path, PUZZLE_PICTURE_MAX_BYTES, error);
}

GStrv puzzle_album_file_list(const char *const *paths, guint room, GError **error)
{
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func(g_free);
    for (; *paths; paths++) {
        g_autofree char *path = g_canonicalize_filename(*paths, NULL);
        if (!list_pictures(path, pictures, error)) {
            g_autofree char *name = g_filename_display_basename(path);
            g_prefix_error(error, "%s: ", name);
            return NULL;
        }
        if (pictures->len > room) {
            g_set_error(error, PUZZLE_ERROR, PUZZLE_ERROR_TOO_LARGE,
                        _("The number of pictures in an album is limited to %d. Choose fewer."),
                        PUZZLE_ALBUM_MAX_LEVELS);
            return NULL;
        }
    }
    g_ptr_array_add(pictures, NULL);
    return (GStrv)g_ptr_array_free(g_steal_pointer(&pictures), FALSE);
}

PuzzleAlbum *puzzle_album_file_open(const char *const *paths, const PuzzleLevel *model,
                                    GError **error)
{
    if (!paths[1] && puzzle_album_file_is_album(paths[0]) &&
        !g_file_test(paths[0], G_FILE_TEST_IS_DIR))
        return puzzle_album_file_load(paths[0], error);
    g_auto(GStrv) pictures = puzzle_album_file_list(paths, PUZZLE_ALBUM_MAX_LEVELS, error);
    return pictures ? puzzle_presets_album(model, (const char *const *)pictures) : NULL;
}

static void move_picture(PuzzleLevel *level, const char *key, const char *from, const char *to)
{
    g_autofree char *picture = puzzle_level_get(level, puzzle_key_find(key));
    g_autofree char *old_folder = g_path_get_dirname(from), *new_folder = g_path_get_dirname(to);
    g_autofree char *folder = g_path_get_dirname(picture), *name = g_path_get_basename(picture);
    g_autofree char *beside = g_build_filename(new_folder, name, NULL);
    if (g_str_equal(picture, from))
        puzzle_level_set(level, puzzle_key_find(key), to, NULL);
    else if (g_str_equal(folder, old_folder) && !g_file_test(picture, G_FILE_TEST_EXISTS) &&
             g_file_test(beside, G_FILE_TEST_EXISTS))
        puzzle_level_set(level, puzzle_key_find(key), beside, NULL);
}

void puzzle_album_file_follow(PuzzleAlbum *album, const char *from, const char *to)
{
    for (guint i = 0; i < album->len; i++) {
        PuzzleLevel *level = album->pdata[i];
        move_picture(level, "res", from, to);
        if (g_str_equal(level->property, "res"))
            move_picture(level, "val", from, to);
    }
}

/* Pasted pictures are cleared away in time, so a file that names one gets a copy beside it. */
static gboolean copy_pasted(PuzzleAlbum *album, const char *folder, GError **error)
{
    for (guint i = 0; i < 2 * album->len; i++) {
        const PuzzleLevel *level = album->pdata[i / 2];
        g_autofree char *picture = g_strdup(i % 2 ? level->value : level->picture);
        if (!puzzle_recent_is_pasted(picture))
            continue;
        g_autofree char *name = g_path_get_basename(picture),
                        *copy = g_build_filename(folder, name, NULL);
        g_autoptr(GFile) from = g_file_new_for_path(picture), to = g_file_new_for_path(copy);
        /* The name is a checksum, so a file of that name is the same picture. */
        if (!g_file_test(copy, G_FILE_TEST_EXISTS) &&
            !g_file_copy(from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, error))
            return FALSE;
        puzzle_album_file_follow(album, picture, copy);
    }
    return TRUE;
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
    if (!copy_pasted(copy, folder, error))
        return FALSE;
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
