/* GKeyFile tells no line numbers, and refuses much of what people type. */
#include "plugin/games/puzzle/rules/album.h"

#include <glib/gi18n.h>

#include "base/typed.h"

/* How many of the signs in one name are tried as the start of a comment. */
#define MAX_SIGNS 16

/* Where a section's keys stand in the file; 0 for one that is left out. */
typedef struct {
    int keys[PUZZLE_N_KEYS];
    const char *unquoted[PUZZLE_N_KEYS]; /* the rest of the line, unless the value is in quotes */
} Lines;

typedef struct {
    PuzzleAlbum *album;
    GArray *lines; /* a Lines for each puzzle */
    GStringChunk *texts;
    int line; /* the one being read, and so the one at fault */
    PuzzleFindPicture find_picture;
    gpointer data;
} Reader;

G_GNUC_PRINTF(2, 3) static gboolean refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(PUZZLE_ERROR, PUZZLE_ERROR_INVALID, format, arguments));
    va_end(arguments);
    return FALSE;
}

static int *line_of(const Reader *reader, guint index, const char *key)
{
    return &g_array_index(reader->lines, Lines, index).keys[puzzle_key_find(key) - puzzle_keys];
}

static gboolean is_name(const PuzzleKey *key)
{
    return key->kind == PUZZLE_KIND_PICTURE || key->kind == PUZZLE_KIND_OBJECT ||
           key->kind == PUZZLE_KIND_VALUE;
}

static const char **unquoted_of(const Reader *reader, guint index, const PuzzleKey *key)
{
    return &g_array_index(reader->lines, Lines, index).unquoted[key - puzzle_keys];
}

static char *find_file(const Reader *reader, const char *value, GError **error)
{
    g_autofree char *path =
        g_str_has_prefix(value, "file://") ? g_filename_from_uri(value, NULL, NULL) : NULL;
    const char *typed = path ? path : value;
    return reader->find_picture ? reader->find_picture(typed, reader->data, error)
                                : g_strdup(typed);
}

/* In its section's spelling. */
static char *find_section(const Reader *reader, const char *name, GError **error)
{
    int index = puzzle_album_find(reader->album, name);
    if (index >= 0 || !*name)
        return g_strdup(*name ? ((const PuzzleLevel *)reader->album->pdata[index])->name : "");
    refuse(error, _("There is no section [%s] in this file."), name);
    return NULL;
}

/* A # or ; may be part of a name or start a comment. The longest name that exists is meant. */
static gboolean set_name(const Reader *reader, PuzzleLevel *level, const PuzzleKey *key,
                         const char *value, const char *unquoted, GError **error)
{
    gboolean is_picture = key->kind == PUZZLE_KIND_PICTURE;
    char *(*find)(const Reader *, const char *, GError **) = is_picture ? find_file : find_section;
    g_autofree char *found = NULL;
    gboolean in_doubt =
        unquoted && strpbrk(unquoted, "#;") && (!is_picture || reader->find_picture);
    for (gsize length = 0, signs = 0; in_doubt && signs <= MAX_SIGNS; length++, signs++) {
        length += strcspn(unquoted + length, "#;");
        g_autofree char *start = g_strndup(unquoted, length);
        const char *name = typed_trim(start);
        char *longer = *name || !is_picture ? find(reader, name, NULL) : NULL;
        if (longer) {
            g_free(found);
            found = longer;
        }
        in_doubt = unquoted[length] != '\0';
    }
    if (!found)
        found = *value ? find(reader, value, error) : g_strdup("");
    return found && puzzle_level_set(level, key, found, error);
}

static gboolean add_section(Reader *reader, const char *name, GError **error)
{
    if (!reader->album) {
        reader->album = puzzle_album_new(puzzle_level_new(name));
    } else if (puzzle_album_find(reader->album, name) >= 0) {
        return refuse(error, _("There is already a section “%s”. Give this one another name."),
                      name);
    } else if (reader->album->len == PUZZLE_ALBUM_MAX_LEVELS) {
        return refuse(error, _("The number of puzzles in a file is limited to %d."),
                      PUZZLE_ALBUM_MAX_LEVELS);
    } else {
        g_ptr_array_add(reader->album, puzzle_level_new(name));
    }
    g_array_set_size(reader->lines, reader->album->len);
    return TRUE;
}

static gboolean read_section(Reader *reader, char *line, GError **error)
{
    const char *name = typed_heading(line);
    if (name && *name && !strpbrk(name, "\"\r"))
        return add_section(reader, name, error);
    return refuse(error, _("A section starts with a name in brackets, such as [first]."));
}

static gboolean read_version(char *value, GError **error)
{
    const char *version = typed_value(value, FALSE);
    return g_str_equal(version, PUZZLE_ALBUM_VERSION) ||
           refuse(error, _("The file is of version “%s”, which needs a newer Parlour."), version);
}

static gboolean read_setting(Reader *reader, char *line, GError **error)
{
    char *sign = strpbrk(line, "=:");
    if (!sign)
        return refuse(error, _("“%s” is neither a setting, such as cols = 4, nor a [section]."),
                      line);
    *sign = '\0';
    const char *name = typed_trim(line);
    if (g_ascii_strcasecmp(name, "version") == 0)
        return read_version(sign + 1, error);
    const PuzzleKey *key = puzzle_key_find(name);
    if (!key)
        return refuse(error, _("There is no key “%s”."), name);
    if (!reader->album)
        add_section(reader, PUZZLE_DEFAULT_NAME, NULL);

    guint index = reader->album->len - 1;
    int *seen = line_of(reader, index, key->name);
    if (*seen)
        return refuse(error, _("%s is already set on line %d."), key->name, *seen);
    *seen = reader->line;
    char *rest = g_string_chunk_insert(reader->texts, sign + 1);
    const char *unquoted = *unquoted_of(reader, index, key) = typed_unquote(rest) ? NULL : rest;
    const char *value = typed_value(sign + 1, is_name(key));
    PuzzleLevel *level = reader->album->pdata[index];
    return key->kind == PUZZLE_KIND_PICTURE ? set_name(reader, level, key, value, unquoted, error)
                                            : puzzle_level_set(level, key, value, error);
}

static gboolean read_lines(Reader *reader, const char *text, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    gboolean unnamed = FALSE;
    for (reader->line = 1; lines[reader->line - 1]; reader->line++) {
        char *line = typed_trim(lines[reader->line - 1]);
        if (typed_is_blank(line))
            continue;
        gboolean heading = *line == '[', first = !reader->album;
        if (heading && unnamed)
            return refuse(error, _("The settings above this first [section] belong to no puzzle. "
                                   "Move them into a section."));
        if (!(heading ? read_section : read_setting)(reader, line, error))
            return FALSE;
        unnamed |= first && !heading && reader->album;
    }
    return TRUE;
}

/* Sections are looked for only now, since they may come later. */
static gboolean resolve_object(Reader *reader, guint index, const char *name, GError **error)
{
    const PuzzleKey *key = puzzle_key_find(name);
    PuzzleLevel *level = reader->album->pdata[index];
    g_autofree char *value = puzzle_level_get(level, key);
    reader->line = *line_of(reader, index, name);
    return set_name(reader, level, key, value, *unquoted_of(reader, index, key), error);
}

/* `val` is read only now, since `par` may come after it. */
static gboolean resolve_value(const Reader *reader, guint index, GError **error)
{
    PuzzleLevel *level = reader->album->pdata[index];
    const PuzzleKey *key = puzzle_key_find(level->property);
    const char *unquoted = *unquoted_of(reader, index, puzzle_key_find("val"));
    g_autoptr(PuzzleLevel) trial = puzzle_level_new(level->name);
    if (is_name(key) ? !set_name(reader, trial, key, level->value, unquoted, error)
                     : !puzzle_level_set(trial, key, typed_value(level->value, FALSE), error))
        return FALSE;
    g_free(level->value);
    level->value = puzzle_level_get(trial, key);
    return TRUE;
}

static gboolean resolve_property(Reader *reader, guint index, GError **error)
{
    PuzzleLevel *level = reader->album->pdata[index];
    int value_line = *line_of(reader, index, "val");
    if (!*level->property) {
        reader->line = *level->value ? value_line : *line_of(reader, index, "parObj");
        return (!*level->value && !*level->changed) ||
               refuse(error, _("val and parObj need par, the key to set."));
    }
    reader->line = *line_of(reader, index, "par");
    if (!value_line)
        return refuse(error, _("par needs val, the value to set."));
    if (!*level->changed)
        puzzle_level_set(level, puzzle_key_find("parObj"), level->next, NULL);
    if (!*level->changed)
        return refuse(error, _("par needs parObj, the puzzle to change."));
    reader->line = value_line;
    return resolve_value(reader, index, error);
}

static gboolean resolve_level(Reader *reader, guint index, GError **error)
{
    PuzzleLevel *level = reader->album->pdata[index];
    reader->line = *line_of(reader, index, "swp");
    if (!puzzle_level_check_rules(level, error))
        return FALSE;
    if (!*line_of(reader, index, "fit"))
        level->fit = !*line_of(reader, index, "cols") && !*line_of(reader, index, "rows");
    if (!resolve_object(reader, index, "obj", error))
        return FALSE;
    reader->line = *line_of(reader, index, "st");
    if (!*level->next && level->next_state != PUZZLE_INIT)
        return refuse(error, _("st needs obj, the puzzle to put into that state."));
    return resolve_object(reader, index, "parObj", error) && resolve_property(reader, index, error);
}

/* Where no section says what follows it, they follow each other. */
static void chain_by_default(const Reader *reader)
{
    for (guint i = 0; i < reader->album->len; i++) {
        const PuzzleLevel *level = reader->album->pdata[i];
        if (*line_of(reader, i, "obj") || g_str_equal(level->property, "obj"))
            return;
    }
    for (guint i = 1; i < reader->album->len; i++) {
        const PuzzleLevel *next = reader->album->pdata[i];
        puzzle_level_set(reader->album->pdata[i - 1], puzzle_key_find("obj"), next->name, NULL);
    }
}

static gboolean resolve_album(Reader *reader, GError **error)
{
    reader->line = 1;
    if (!reader->album)
        return refuse(error, _("The file has no puzzle in it. Start one with a line such as "
                               "[first]."));
    chain_by_default(reader);
    for (guint i = 0; i < reader->album->len; i++)
        if (!resolve_level(reader, i, error))
            return FALSE;
    int culprit = 0;
    if (puzzle_album_check_chain(reader->album, &culprit, error))
        return TRUE;
    reader->line = *line_of(reader, culprit, "val");
    return FALSE;
}

static PuzzleAlbum *read_album(Reader *reader, const char *text, GError **error)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, TRUE, sizeof(Lines));
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    reader->lines = lines;
    reader->texts = texts;
    if (!read_lines(reader, valid, error) || !resolve_album(reader, error))
        g_clear_pointer(&reader->album, g_ptr_array_unref);
    return reader->album;
}

PuzzleAlbum *puzzle_album_read(const char *text, PuzzleFindPicture find_picture, gpointer data,
                               GError **error)
{
    g_autoptr(GError) cause = NULL;
    Reader reader = {.find_picture = find_picture, .data = data};
    PuzzleAlbum *album = read_album(&reader, text, &cause);
    if (!album)
        /* Translators: a line's number in a file, then a sentence that says what is wrong. */
        refuse(error, _("Line %d: %s"), reader.line, cause->message);
    return album;
}

PuzzleAlbum *puzzle_album_reread(const PuzzleAlbum *album, PuzzleFindPicture find_picture,
                                 gpointer data, GError **error)
{
    g_autofree char *text = puzzle_album_write(album);
    return read_album(&(Reader){.find_picture = find_picture, .data = data}, text, error);
}
