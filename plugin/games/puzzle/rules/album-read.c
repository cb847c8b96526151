/* GKeyFile tells no line numbers, and refuses much of what people type. */
#include "plugin/games/puzzle/rules/album.h"

#include <glib/gi18n.h>

/* Where a section's keys stand in the file; 0 for one that is left out. */
typedef struct {
    int keys[PUZZLE_N_KEYS];
} Lines;

typedef struct {
    PuzzleAlbum *album;
    GArray *lines; /* a Lines for each puzzle */
    int line;      /* the one being read, and so the one at fault */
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

/* Like g_strstrip, but also for the no-break spaces that come with text copied from the web. */
static char *trim(char *text)
{
    while (*text && g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    for (char *last = text + strlen(text); (last = g_utf8_find_prev_char(text, last));) {
        if (!g_unichar_isspace(g_utf8_get_char(last)))
            break;
        *last = '\0';
    }
    return text;
}

static gboolean is_blank(char *text)
{
    text = trim(text);
    return !*text || *text == '#' || *text == ';';
}

static char *undouble_quotes(char *text)
{
    for (char *pair = text; (pair = strstr(pair, "\"\"")); pair++)
        memmove(pair, pair + 1, strlen(pair));
    return text;
}

/* What stands between the quotes, or NULL if the value is not quoted. */
static char *unquote(char *value)
{
    static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        if (!g_str_has_prefix(value, pairs[i][0]))
            continue;
        char *inside = value + strlen(pairs[i][0]);
        char *end = strstr(inside, pairs[i][1]);
        while (end && g_str_has_prefix(end, "\"\""))
            end = strstr(end + 2, pairs[i][1]);
        if (end && is_blank(end + strlen(pairs[i][1]))) {
            *end = '\0';
            return undouble_quotes(inside);
        }
    }
    return NULL;
}

/* Drops quotes and a trailing comment. In a name, as in "photo #2.jpg", only a sign that stands
 * alone starts a comment. */
static char *clean_value(char *value, PuzzleKind kind)
{
    gboolean name =
        kind == PUZZLE_KIND_PICTURE || kind == PUZZLE_KIND_OBJECT || kind == PUZZLE_KIND_VALUE;
    value = trim(value);
    char *quoted = unquote(value);
    if (quoted)
        return name ? quoted : trim(quoted);
    for (char *sign = value; (sign = strpbrk(sign, "#;")); sign++) {
        if (!name || ((sign == value || g_ascii_isspace(sign[-1])) &&
                      (!sign[1] || g_ascii_isspace(sign[1])))) {
            *sign = '\0';
            break;
        }
    }
    return trim(value);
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
    char *end = strchr(line, ']');
    if (end && is_blank(end + 1)) {
        *end = '\0';
        const char *name = trim(line + 1);
        if (*name && !strpbrk(name, "\"\r"))
            return add_section(reader, name, error);
    }
    return refuse(error, _("A section starts with a name in brackets, such as [first]."));
}

static gboolean set_value(const Reader *reader, PuzzleLevel *level, const PuzzleKey *key,
                          const char *value, GError **error)
{
    if (key->kind != PUZZLE_KIND_PICTURE || !*value)
        return puzzle_level_set(level, key, value, error);
    g_autofree char *path =
        g_str_has_prefix(value, "file://") ? g_filename_from_uri(value, NULL, NULL) : NULL;
    const char *typed = path ? path : value;
    g_autofree char *picture =
        reader->find_picture ? reader->find_picture(typed, reader->data, error) : g_strdup(typed);
    return picture && puzzle_level_set(level, key, picture, error);
}

static gboolean read_version(char *value, GError **error)
{
    const char *version = clean_value(value, PUZZLE_KIND_COUNT);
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
    const char *name = trim(line);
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
    return set_value(reader, reader->album->pdata[index], key, clean_value(sign + 1, key->kind),
                     error);
}

static gboolean read_lines(Reader *reader, const char *text, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    gboolean unnamed = FALSE;
    for (reader->line = 1; lines[reader->line - 1]; reader->line++) {
        char *line = trim(lines[reader->line - 1]);
        if (is_blank(line))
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

/* Gives a puzzle's name its section's spelling. */
static gboolean resolve_object(const Reader *reader, char **name, GError **error)
{
    if (!**name)
        return TRUE;
    int index = puzzle_album_find(reader->album, *name);
    if (index < 0)
        return refuse(error, _("There is no section [%s] in this file."), *name);
    const PuzzleLevel *level = reader->album->pdata[index];
    g_free(*name);
    *name = g_strdup(level->name);
    return TRUE;
}

/* `val` is read only now, since `par` may come after it. */
static gboolean resolve_value(const Reader *reader, PuzzleLevel *level, GError **error)
{
    const PuzzleKey *key = puzzle_key_find(level->property);
    g_autoptr(PuzzleLevel) trial = puzzle_level_new(level->name);
    gboolean name = key->kind == PUZZLE_KIND_PICTURE || key->kind == PUZZLE_KIND_OBJECT;
    const char *typed = name ? level->value : clean_value(level->value, key->kind);
    if (!set_value(reader, trial, key, typed, error) ||
        !resolve_object(reader, &trial->next, error))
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
    return resolve_value(reader, level, error);
}

static gboolean resolve_level(Reader *reader, guint index, GError **error)
{
    PuzzleLevel *level = reader->album->pdata[index];
    reader->line = *line_of(reader, index, "swp");
    if (!puzzle_level_check_rules(level, error))
        return FALSE;
    reader->line = *line_of(reader, index, "obj");
    if (!resolve_object(reader, &level->next, error))
        return FALSE;
    reader->line = *line_of(reader, index, "st");
    if (!*level->next && level->next_state != PUZZLE_INIT)
        return refuse(error, _("st needs obj, the puzzle to put into that state."));
    reader->line = *line_of(reader, index, "parObj");
    return resolve_object(reader, &level->changed, error) && resolve_property(reader, index, error);
}

static gboolean resolve_album(Reader *reader, GError **error)
{
    reader->line = 1;
    if (!reader->album)
        return refuse(error, _("The file has no puzzle in it. Start one with a line such as "
                               "[first]."));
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
    reader->lines = lines;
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
