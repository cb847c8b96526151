#include "client/bot/service/config-file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "base/typed.h"

typedef struct {
    const char *folder;
    const GOptionEntry *const *tables;
    GStrvBuilder *words;
    GHashTable *given; /* of GOptionEntry */
} Reader;

G_GNUC_PRINTF(2, 3) static gboolean refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return FALSE;
}

static const GOptionEntry *find_entry(const Reader *reader, const char *key)
{
    for (const GOptionEntry *const *table = reader->tables; *table; table++) {
        for (const GOptionEntry *entry = *table; entry->long_name; entry++) {
            if (g_str_equal(entry->long_name, key))
                return entry;
        }
    }
    return NULL;
}

static gboolean add_switch(Reader *reader, const char *key, const char *value, GError **error)
{
    static const char *const yes[] = {"yes", "true", "on", "1", NULL};
    static const char *const no[] = {"no", "false", "off", "0", NULL};
    g_autofree char *lower = g_ascii_strdown(value, -1);
    g_autofree char *word = g_strconcat("--", key, NULL);
    if (g_strv_contains(yes, lower))
        g_strv_builder_add(reader->words, word);
    else if (!g_strv_contains(no, lower))
        return refuse(error, _("“%s” takes yes or no."), key);
    return TRUE;
}

static gboolean add_option(Reader *reader, const GOptionEntry *entry, const char *value,
                           GError **error)
{
    const char *key = entry->long_name;
    if (!g_hash_table_add(reader->given, (void *)entry) && entry->arg != G_OPTION_ARG_STRING_ARRAY)
        return refuse(error, _("“%s” is set a second time."), key);
    if (entry->arg == G_OPTION_ARG_NONE)
        return add_switch(reader, key, value, error);
    g_autofree char *rewritten = NULL;
    gint64 number = 0;
    if (entry->arg == G_OPTION_ARG_FILENAME)
        rewritten = g_canonicalize_filename(value, reader->folder);
    else if (entry->arg == G_OPTION_ARG_INT &&
             !g_ascii_string_to_signed(value, 10, G_MININT, G_MAXINT, &number, NULL))
        return refuse(error, _("“%s” takes a whole number, in digits only."), key);
    else if (entry->arg == G_OPTION_ARG_INT) /* GLib would read 010 as eight. */
        rewritten = g_strdup_printf("%d", (int)number);
    g_autofree char *word = g_strconcat("--", key, "=", rewritten ? rewritten : value, NULL);
    g_strv_builder_add(reader->words, word);
    return TRUE;
}

/* No message repeats a value or a whole line, which may be a password. */
static gboolean read_line(Reader *reader, char *line, GError **error)
{
    if (typed_is_blank(line) || typed_heading(line))
        return TRUE;
    char *sign = strpbrk(line, "=:");
    if (!sign)
        return refuse(error, _("Write it as “option = value”, or begin it with #."));
    *sign = '\0';
    char *name = typed_trim(line);
    g_autofree char *key = g_strdelimit(g_ascii_strdown(name + strspn(name, "-"), -1), "_ ", '-');
    const GOptionEntry *entry = find_entry(reader, key);
    const char *value = typed_value(sign + 1, TRUE);
    if (g_str_equal(key, "version"))
        return g_str_equal(value, G_STRINGIFY(CONFIG_FILE_VERSION)) ||
               refuse(error, _("This parlour-bot reads version %d of the file."),
                      CONFIG_FILE_VERSION);
    if (!entry && strstr(key, "password"))
        return refuse(error, _("A password goes in a file of its own, which “password-file” or "
                               "“room-password-file” names."));
    if (!entry)
        return refuse(error, _("There is no option “%s”."), name);
    return !*value || add_option(reader, entry, value, error);
}

GStrv config_file_parse(const char *text, const char *folder, const GOptionEntry *const *tables,
                        GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GHashTable) given = g_hash_table_new(NULL, NULL);
    Reader reader = {.folder = folder, .tables = tables, .words = words, .given = given};
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        if (!read_line(&reader, lines[i], error)) {
            g_prefix_error(error, _("Line %d: "), i + 1);
            return NULL;
        }
    }
    return g_strv_builder_end(words);
}

GStrv config_file_read(const char *path, const GOptionEntry *const *tables, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autoptr(GBytes) bytes = file_read(path, CONFIG_FILE_MAX_BYTES, error);
    g_autofree char *text =
        bytes ? text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error) : NULL;
    GStrv words = text ? config_file_parse(text, folder, tables, error) : NULL;
    g_autofree char *shown = g_filename_display_name(path);
    if (!words)
        g_prefix_error(error, "%s: ", shown);
    return words;
}
