#include "plugin/games/puzzle/rules/album.h"

#include "base/typed.h"

/* A chain may loop. Each puzzle always sets the same value, so a few rounds show it all. */
#define LOOP_ROUNDS 4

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
    if (key->kind == PUZZLE_KIND_COUNT)
        ((PuzzleLevel *)album->pdata[changed])->fit = FALSE;
    return changed;
}

gboolean puzzle_album_walk(PuzzleAlbum *album, PuzzleStop *stop)
{
    if (puzzle_state_only_shows(stop->state))
        return FALSE;
    puzzle_album_set_property(album, stop->index);
    const PuzzleLevel *level = album->pdata[stop->index];
    *stop = (PuzzleStop){puzzle_album_find(album, level->next), level->next_state};
    return stop->index >= 0;
}

GArray *puzzle_album_route(const PuzzleAlbum *album, int step, gboolean *endless)
{
    g_autoptr(PuzzleAlbum) trial = puzzle_album_copy(album);
    GArray *route = g_array_new(FALSE, FALSE, sizeof(PuzzleStop));
    PuzzleStop stop = PUZZLE_FIRST_STOP;
    gboolean goes_on = TRUE;
    for (; goes_on && route->len <= step + LOOP_ROUNDS * album->len;
         goes_on = puzzle_album_walk(trial, &stop))
        g_array_append_val(route, stop);
    if (endless)
        *endless = goes_on;
    return route;
}

gboolean puzzle_album_check_chain(const PuzzleAlbum *album, int *culprit, GError **error)
{
    g_autoptr(PuzzleAlbum) trial = puzzle_album_copy(album);
    int index = 0;
    for (guint step = 0; index >= 0 && step < LOOP_ROUNDS * album->len; step++) {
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
    g_autofree char *copy = g_strdup(value);
    return strpbrk(value, "#;'\"") || !g_str_equal(typed_value(copy, TRUE), value);
}

static void write_value(GString *text, const char *value)
{
    gboolean printable = g_utf8_validate(value, -1, NULL) && !strpbrk(value, "\r\n");
    g_autofree char *uri = printable ? NULL : g_filename_to_uri(value, NULL, NULL);
    g_autofree char *valid = g_utf8_make_valid(uri ? uri : value, -1);
    g_autofree char *quoted = needs_quotes(valid) ? typed_quote(valid) : NULL;
    g_string_append(text, quoted ? quoted : valid);
}

char *puzzle_album_write(const PuzzleAlbum *album)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < album->len; i++) {
        const PuzzleLevel *level = album->pdata[i];
        g_string_append_printf(text, "%s[%s]\n", i ? "\n" : "", level->name);
        for (const PuzzleKey *key = puzzle_keys; key < puzzle_keys + PUZZLE_N_KEYS; key++) {
            /* It is off anyway, and saved games are named after a hash of this text. */
            if (g_str_equal(key->name, "fit") && !level->fit)
                continue;
            g_autofree char *value = puzzle_level_get(level, key);
            g_string_append_printf(text, "%s=", key->name);
            write_value(text, value);
            g_string_append_c(text, '\n');
        }
    }
    return g_string_free(text, FALSE);
}

gboolean puzzle_album_equal(const PuzzleAlbum *one, const PuzzleAlbum *other)
{
    g_autofree char *first = puzzle_album_write(one), *second = puzzle_album_write(other);
    return g_str_equal(first, second);
}

PuzzleAlbum *puzzle_album_fitted_like(const PuzzleAlbum *album, const PuzzleAlbum *played)
{
    PuzzleAlbum *copy = puzzle_album_copy(album);
    for (guint i = 0; i < copy->len; i++) {
        PuzzleLevel *level = copy->pdata[i];
        int index = level->fit ? puzzle_album_find(played, level->name) : -1;
        const PuzzleLevel *seen = index < 0 ? NULL : played->pdata[index];
        if (!seen || seen->fit || !g_str_equal(seen->picture, level->picture) ||
            MIN(seen->cols, seen->rows) != MIN(level->cols, level->rows) ||
            MAX(seen->cols, seen->rows) != MAX(level->cols, level->rows))
            continue;
        level->cols = seen->cols;
        level->rows = seen->rows;
        level->fit = FALSE;
    }
    return copy;
}

void puzzle_album_name(const PuzzleAlbum *album, PuzzleLevel *level, const char *wanted)
{
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(wanted, -1), "[]\"\r\n", ' ');
    const char *stem = typed_trim(valid);
    char *name = g_strdup(*stem ? stem : "1");
    for (int number = 2, index;
         (index = puzzle_album_find(album, name)) >= 0 && album->pdata[index] != level; number++) {
        g_free(name);
        name = g_strdup_printf("%s%s%d", stem, *stem ? " " : "", number);
    }
    g_free(level->name);
    level->name = name;
}

void puzzle_album_chain(PuzzleAlbum *album)
{
    for (guint i = 0; i < album->len; i++) {
        PuzzleLevel *level = album->pdata[i];
        gboolean is_last = i + 1 == album->len;
        const char *next = is_last ? "" : ((const PuzzleLevel *)album->pdata[i + 1])->name;
        puzzle_level_set(level, puzzle_key_find("obj"), next, NULL);
        if (is_last || puzzle_state_only_shows(level->next_state))
            level->next_state = PUZZLE_INIT;
        if (puzzle_album_find(album, level->changed) < 0 || g_str_equal(level->property, "obj"))
            *level->changed = *level->property = *level->value = '\0';
    }
}
