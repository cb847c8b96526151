#include "plugin/games/puzzle/rules/album.h"

PuzzleAlbum *puzzle_album_new(PuzzleLevel *first)
{
    PuzzleAlbum *album = g_ptr_array_new_with_free_func((GDestroyNotify)puzzle_level_free);
    g_ptr_array_add(album, first);
    return album;
}

PuzzleAlbum *puzzle_album_copy(const PuzzleAlbum *album)
{
    PuzzleAlbum *copy = puzzle_album_new(puzzle_level_copy(album->pdata[0]));
    for (guint i = 1; i < album->len; i++)
        g_ptr_array_add(copy, puzzle_level_copy(album->pdata[i]));
    return copy;
}

static gboolean same_name(const char *one, const char *other)
{
    while (*one &&
           g_unichar_tolower(g_utf8_get_char(one)) == g_unichar_tolower(g_utf8_get_char(other))) {
        one = g_utf8_next_char(one);
        other = g_utf8_next_char(other);
    }
    return !*one && !*other;
}

int puzzle_album_find(const PuzzleAlbum *album, const char *name)
{
    for (guint i = 0; i < album->len; i++) {
        const PuzzleLevel *level = album->pdata[i];
        if (same_name(level->name, name))
            return (int)i;
    }
    return -1;
}

int puzzle_album_set_property(PuzzleAlbum *album, int index)
{
    const PuzzleLevel *level = album->pdata[index];
    const PuzzleKey *key = puzzle_key_find(level->property);
    int changed = puzzle_album_find(album, level->changed);
    if (!key || changed < 0 || !puzzle_level_set(album->pdata[changed], key, level->value, NULL))
        return -1;
    return changed;
}

gboolean puzzle_album_check_chain(const PuzzleAlbum *album, int *culprit, GError **error)
{
    g_autoptr(PuzzleAlbum) trial = puzzle_album_copy(album);
    int index = 0;
    /* A chain may loop. Each puzzle always sets the same value, so a few rounds show it all. */
    for (guint step = 0; index >= 0 && step < 4 * album->len; step++) {
        int changed = puzzle_album_set_property(trial, index);
        *culprit = index;
        if (changed >= 0 && !puzzle_level_check_rules(trial->pdata[changed], error))
            return FALSE;
        const PuzzleLevel *level = trial->pdata[index];
        index = puzzle_album_find(trial, level->next);
    }
    return TRUE;
}

static gboolean needs_quotes(const char *value)
{
    const char *last = g_utf8_find_prev_char(value, value + strlen(value));
    return last &&
           (strpbrk(value, "#;'\"") || g_str_has_prefix(value, "“") ||
            g_unichar_isspace(g_utf8_get_char(value)) || g_unichar_isspace(g_utf8_get_char(last)));
}

static void write_value(GString *text, const char *value)
{
    gboolean printable = g_utf8_validate(value, -1, NULL) && !strpbrk(value, "\r\n");
    g_autofree char *uri = printable ? NULL : g_filename_to_uri(value, NULL, NULL);
    g_autofree char *valid = g_utf8_make_valid(uri ? uri : value, -1);
    g_autoptr(GString) written = g_string_new(valid);
    g_string_replace(written, "\"", "\"\"", 0);
    g_string_append_printf(text, needs_quotes(valid) ? "\"%s\"" : "%s", written->str);
}

char *puzzle_album_write(const PuzzleAlbum *album)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < album->len; i++) {
        const PuzzleLevel *level = album->pdata[i];
        g_string_append_printf(text, "%s[%s]\n", i ? "\n" : "", level->name);
        for (const PuzzleKey *key = puzzle_keys; key < puzzle_keys + PUZZLE_N_KEYS; key++) {
            g_autofree char *value = puzzle_level_get(level, key);
            g_string_append_printf(text, "%s=", key->name);
            write_value(text, value);
            g_string_append_c(text, '\n');
        }
    }
    return g_string_free(text, FALSE);
}
