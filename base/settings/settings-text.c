/* GKeyFile refuses a whole file for one line, and rewrites the rest. */
#include "base/settings/settings-text.h"

#include <string.h>

#include "base/typed.h"

#define MAIN_GROUP "settings"

/* Every process must know every key, to tell a slip from a setting that another one reads. */
static const char *const known_groups[] = {
    "parlour", MAIN_GROUP, "remembered", "mastermind", "minefield", "puzzle", NULL,
};
static const char *const known_keys[] = {
    SETTINGS_VERSION_KEY,
    "player-name",
    "inviters",
    "watchable",
    "skin",
    "skin-file",
    "theme",
    "notifications",
    "sounds",
    "close-finished",
    "lender",
    "duel-game",
    "duel-field",
    "duel-clock",
    "duel-best-of",
    "remembered/desktop-is-dark",
    "mastermind/level",
    "mastermind/pegs",
    "mastermind/count-codes",
    "mastermind/warn",
    "mastermind/modal-dialogs",
    "minefield/level",
    "minefield/field",
    "puzzle/numbers",
    NULL,
};

/* A walk through the lines. */
typedef struct {
    GStrv lines;
    int index;
    char *group; /* NULL above the first heading, where a key counts as one of the main group */
    char *key;   /* of this line, or NULL */
    const char *value;
    gboolean is_heading;
    gboolean is_stray;
} Walk;

static void walk_clear(Walk *walk)
{
    g_strfreev(walk->lines);
    g_free(walk->group);
    g_free(walk->key);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

static Walk walk_start(const char *text)
{
    return (Walk){.lines = g_strsplit(text, "\n", -1), .index = -1};
}

static char *key_for(const char *group, const char *name)
{
    if (!group && g_str_equal(name, "version"))
        return g_strdup(SETTINGS_VERSION_KEY);
    /* With [settings] left out, keys follow the version. */
    gboolean is_main = !group || g_str_equal(group, MAIN_GROUP) ||
                       (g_str_equal(group, "parlour") && !g_str_equal(name, "version"));
    return is_main ? g_strdup(name) : g_strjoin("/", group, name, NULL);
}

static gboolean walk_on(Walk *walk)
{
    const char *line = walk->lines[++walk->index];
    if (!line)
        return FALSE;
    g_clear_pointer(&walk->key, g_free);
    walk->is_heading = walk->is_stray = FALSE;
    if (typed_is_blank(line))
        return TRUE;
    g_autofree char *lower = g_ascii_strdown(line, -1);
    const char *heading = typed_heading(lower);
    char *sign = heading ? NULL : strpbrk(lower, "=:");
    if (heading) {
        g_free(walk->group);
        walk->group = g_strdup(heading);
    } else if (sign) {
        *sign = '\0';
        walk->value = line + (sign - lower) + 1;
        walk->key = key_for(walk->group, typed_trim(lower));
    }
    walk->is_heading = heading != NULL;
    walk->is_stray = !heading && !sign;
    return TRUE;
}

GHashTable *settings_text_parse(const char *text, int *stray)
{
    GHashTable *values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(Walk) walk = walk_start(text);
    *stray = 0;
    while (walk_on(&walk)) {
        if (walk.key)
            g_hash_table_insert(values, g_strdup(walk.key), g_strdup(walk.value));
        if (walk.is_stray && !*stray)
            *stray = walk.index + 1;
    }
    return values;
}

gboolean settings_text_knows(const char *key)
{
    return g_strv_contains(known_keys, key) || g_pattern_match_simple("remembered/*-size", key) ||
           g_pattern_match_simple("remembered/*-folder", key) ||
           g_pattern_match_simple("*-practice/level", key) ||
           g_pattern_match_simple("*-practice/field", key);
}

static gboolean is_known_group(const char *group)
{
    return g_strv_contains(known_groups, group) || g_str_has_suffix(group, "-practice");
}

GStrv settings_text_find_unknown(const char *text)
{
    GPtrArray *unknown = g_ptr_array_new();
    g_auto(Walk) walk = walk_start(text);
    while (walk_on(&walk)) {
        if (walk.is_heading && !is_known_group(walk.group))
            g_ptr_array_add(unknown, g_strdup_printf("[%s]", walk.group));
        else if (walk.key && !settings_text_knows(walk.key))
            g_ptr_array_add(unknown, g_strdup(walk.key));
    }
    g_ptr_array_add(unknown, NULL);
    return (GStrv)g_ptr_array_free(unknown, FALSE);
}

/* The escapes of a key file, which is what Parlour has always written. */
char *settings_text_value(const char *typed, gboolean is_name)
{
    g_autofree char *copy = g_strdup(typed);
    const char *bare = typed_value(copy, is_name);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) error = NULL;
    g_key_file_set_value(file, "a", "a", bare);
    g_autofree char *value = g_key_file_get_string(file, "a", "a", &error);
    /* A backslash typed by hand stands for itself. */
    return error ? g_strdup(bare) : g_steal_pointer(&value);
}

static char *spell(const char *value)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    g_key_file_set_string(file, "a", "a", valid);
    g_autofree char *escaped = g_key_file_get_value(file, "a", "a", NULL);
    g_autofree char *read_back = settings_text_value(escaped, TRUE);
    return g_str_equal(read_back, valid) ? g_steal_pointer(&escaped) : typed_quote(escaped);
}

/* The line with another value between its "=" and its comment. */
static char *rewrite(const char *line, const char *old, const char *spelt)
{
    g_autofree char *copy = g_strdup(old), *start = g_strndup(line, (gsize)(old - line));
    const char *kept = typed_value(copy, TRUE);
    const char *comment = strpbrk(old + (kept - copy) + strlen(kept), "#;");
    gboolean stands_alone = comment && g_ascii_isspace(comment[1]);
    return g_strconcat(start, *old == ' ' ? " " : "", spelt, stands_alone ? "  " : NULL, comment,
                       NULL);
}

char *settings_text_set(const char *text, const char *key, const char *value)
{
    const char *slash = strchr(key, '/'), *name = slash ? slash + 1 : key;
    g_autofree char *group = slash ? g_strndup(key, (gsize)(slash - key)) : g_strdup(MAIN_GROUP);
    g_autofree char *spelt = spell(value);
    g_auto(Walk) walk = walk_start(text);
    int found = -1, group_end = -1;
    const char *old = NULL;
    while (walk_on(&walk)) {
        if (g_strcmp0(walk.key, key) == 0) {
            found = walk.index;
            old = walk.value;
        }
        if (g_strcmp0(walk.group, group) == 0 && !typed_is_blank(walk.lines[walk.index]))
            group_end = walk.index;
    }
    if (found < 0 && group_end < 0) {
        const char *gap = !*text ? "" : g_str_has_suffix(text, "\n") ? "\n" : "\n\n";
        return g_strdup_printf("%s%s[%s]\n%s=%s\n", text, gap, group, name, spelt);
    }
    char **line = &walk.lines[found < 0 ? group_end : found];
    g_autofree char *before = *line;
    *line = old ? rewrite(before, old, spelt) : g_strdup_printf("%s\n%s=%s", before, name, spelt);
    return g_strjoinv("\n", walk.lines);
}
