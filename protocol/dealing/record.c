#include "protocol/dealing/record.h"

#include "base/text.h"
#include "protocol/dealing/deal.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define GROUP "Duel"
#define VERSION 2
/* A record of this version need not name its field. */
#define CLASSIC_VERSION 1

G_DEFINE_QUARK(parlour_record_error, record_error)

static const char *const ENDING_NAMES[] = {
    [ENDING_FIELD] = "field",     [ENDING_LIMIT] = "limit", [ENDING_DRAW] = "draw",
    [ENDING_RESIGN] = "resign",   [ENDING_CLAIM] = "claim", [ENDING_FAULT] = "fault",
    [ENDING_DISPUTE] = "dispute",
};
static const char *const PLAYER_NAMES[] = {"A", "B", "none"};
static const char *const NAME_KEYS[] = {"a-name", "b-name"};
static const char *const LINK_KEYS[] = {"a-link", "b-link"};

const char *ending_name(Ending ending)
{
    return ending < G_N_ELEMENTS(ENDING_NAMES) ? ENDING_NAMES[ending] : NULL;
}

Ending ending_from_name(const char *name)
{
    for (guint ending = ENDING_FIELD; ending < G_N_ELEMENTS(ENDING_NAMES); ending++)
        if (g_strcmp0(name, ENDING_NAMES[ending]) == 0)
            return (Ending)ending;
    return ENDING_NONE;
}

Record *record_new(void)
{
    Record *record = g_new0(Record, 1);
    record->shape = FIELD_CLASSIC;
    record->outcome.winner = PLAYER_NONE;
    record->own = PLAYER_NONE;
    return record;
}

Record *record_copy(const Record *record)
{
    Record *copy = g_memdup2(record, sizeof *record);
    copy->names[PLAYER_A] = g_strdup(record->names[PLAYER_A]);
    copy->names[PLAYER_B] = g_strdup(record->names[PLAYER_B]);
    copy->opponent = g_strdup(record->opponent);
    return copy;
}

void record_free(Record *record)
{
    if (!record)
        return;
    g_free(record->names[PLAYER_A]);
    g_free(record->names[PLAYER_B]);
    g_free(record->opponent);
    g_free(record);
}

G_GNUC_PRINTF(2, 3)
static gboolean fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(RECORD_ERROR, RECORD_ERROR_INVALID, format, arguments));
    va_end(arguments);
    return FALSE;
}

static char *get_optional(GKeyFile *keys, const char *key)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *value = g_key_file_get_string(keys, GROUP, key, &error);
    /* A backslash that escapes nothing was meant as a backslash. */
    return error ? g_key_file_get_value(keys, GROUP, key, NULL) : g_steal_pointer(&value);
}

static char *get_required(GKeyFile *keys, const char *key, GError **error)
{
    char *value = get_optional(keys, key);
    if (!value)
        fail(error, _("The record has no “%s” line."), key);
    return value;
}

static gboolean read_version(GKeyFile *keys, GError **error)
{
    g_autofree char *text = get_required(keys, "version", error);
    guint64 version = 0;
    if (!text)
        return FALSE;
    if (!g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT64, &version, NULL))
        return fail(error, _("The record’s version must be a whole number, not “%s”."), text);
    if (version > VERSION) {
        g_set_error(error, RECORD_ERROR, RECORD_ERROR_NEWER,
                    _("The record is in a newer format (version %s). Update Parlour to open it."),
                    text);
        return FALSE;
    }
    return TRUE;
}

/* Takes a line that is neither blank nor a heading. */
static gboolean add_line(GKeyFile *keys, char *line, guint number, GError **error)
{
    char *equals = strchr(line, '=');
    if (!equals)
        return fail(error, _("Line %u of the record must look like key=value."), number);

    g_autofree char *key = g_strchomp(g_ascii_strdown(line, equals - line));
    if (*key == '\0' || key[strspn(key, G_CSET_a_2_z G_CSET_DIGITS "-")] != '\0')
        return TRUE; /* not one of ours */
    if (g_key_file_has_key(keys, GROUP, key, NULL))
        return fail(error, _("The record gives “%s” twice."), key);
    g_key_file_set_value(keys, GROUP, key, g_strchug(equals + 1));
    return TRUE;
}

/* GKeyFile's own loader minds case and trailing spaces, lets a repeated key replace the first
 * unnoticed, and does not say which line is wrong. */
static gboolean add_lines(GKeyFile *keys, const char *text, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    gboolean inside = FALSE;
    for (guint i = 0; lines[i]; i++) {
        char *line = g_strstrip(lines[i]);
        if (*line == '[')
            inside = g_ascii_strcasecmp(line, "[" GROUP "]") == 0;
        else if (inside && *line != '\0' && *line != '#' && !add_line(keys, line, i + 1, error))
            return FALSE;
    }
    return g_key_file_has_group(keys, GROUP) ||
           fail(error, _("This is not a duel record: it has no [Duel] section."));
}

static GKeyFile *load_keys(const char *data, gsize length, GError **error)
{
    if (length > RECORD_MAX_SIZE) {
        fail(error, _("The file is too large to be a duel record."));
        return NULL;
    }
    g_autofree char *text = text_decode(data, length, error);
    if (!text)
        return NULL;

    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_autoptr(GError) damage = NULL;
    add_lines(keys, text, &damage);
    /* What looks like damage may be a later version's syntax, so the version speaks first. */
    if ((!damage || g_key_file_has_key(keys, GROUP, "version", NULL)) && !read_version(keys, error))
        return NULL;
    if (damage) {
        g_propagate_error(error, g_steal_pointer(&damage));
        return NULL;
    }
    return g_steal_pointer(&keys);
}

static gboolean read_hex(GKeyFile *keys, const char *key, guint8 *bytes, guint size, GError **error)
{
    g_autofree char *text = get_required(keys, key, error);
    if (!text)
        return FALSE;
    if (strlen(text) != (gsize)size * 2 || text[strspn(text, "0123456789abcdefABCDEF")] != '\0')
        /* Translators: %u is 32 or 64. */
        return fail(error, _("The record’s “%s” must be %u hexadecimal digits."), key, size * 2);
    for (gsize i = 0; i < size; i++)
        bytes[i] = (guint8)(g_ascii_xdigit_value(text[2 * i]) * 16 +
                            g_ascii_xdigit_value(text[2 * i + 1]));
    return TRUE;
}

static gboolean read_shape(GKeyFile *keys, Record *record, GError **error)
{
    if (g_key_file_get_integer(keys, GROUP, "version", NULL) == CLASSIC_VERSION &&
        !g_key_file_has_key(keys, GROUP, "field", NULL))
        return TRUE;
    g_autofree char *name = get_required(keys, "field", error);
    g_autoptr(GError) unknown = NULL;
    return name && (field_shape_parse(name, &record->shape, &unknown) ||
                    fail(error, "%s", unknown->message));
}

static gboolean read_cells(GKeyFile *keys, Record *record, GError **error)
{
    g_autofree char *text = get_required(keys, "cells", error);
    if (!text)
        return FALSE;

    guint last = record->shape.columns * record->shape.rows - 1U;
    gboolean seen[FIELD_MAX_CELLS] = {0};
    g_auto(GStrv) words = g_strsplit_set(text, ";, \t", -1);
    for (char **word = words; *word; word++) {
        guint64 cell = 0;
        if (**word == '\0')
            continue;
        if (!g_ascii_string_to_unsigned(*word, 10, 0, last, &cell, NULL))
            return fail(error, _("Click %u of the record is “%s”, but cells run from 0 to %u."),
                        record->clicks + 1, *word, last);
        if (seen[cell])
            return fail(error, _("Click %u of the record repeats cell %u."), record->clicks + 1,
                        (guint)cell);
        seen[cell] = TRUE;
        record->cells[record->clicks++] = (guint8)cell;
    }
    return TRUE;
}

/* Leaves `choice` alone if the key is absent. `names` may have gaps. */
static gboolean read_choice(GKeyFile *keys, const char *key, const char *const *names, guint count,
                            guint *choice, GError **error)
{
    g_autofree char *text = get_optional(keys, key);
    if (!text || *text == '\0')
        return TRUE;
    for (guint i = 0; i < count; i++) {
        if (names[i] && g_ascii_strcasecmp(text, names[i]) == 0) {
            *choice = i;
            return TRUE;
        }
    }
    return fail(error, _("The record’s “%s” cannot be “%s”."), key, text);
}

static gboolean read_result(GKeyFile *keys, Record *record, GError **error)
{
    static const char *const booleans[] = {"false", "true"};
    guint ending = ENDING_NONE;
    guint winner = PLAYER_NONE;
    guint own = PLAYER_NONE;
    guint disputed = 0;
    guint by_chat = 0;
    if (!read_choice(keys, "ending", ENDING_NAMES, G_N_ELEMENTS(ENDING_NAMES), &ending, error) ||
        !read_choice(keys, "winner", PLAYER_NAMES, G_N_ELEMENTS(PLAYER_NAMES), &winner, error) ||
        !read_choice(keys, "own", PLAYER_NAMES, G_N_ELEMENTS(PLAYER_NAMES), &own, error) ||
        !read_choice(keys, "disputed", booleans, G_N_ELEMENTS(booleans), &disputed, error) ||
        !read_choice(keys, "by-chat", booleans, G_N_ELEMENTS(booleans), &by_chat, error))
        return FALSE;
    record->outcome = (Outcome){(Ending)ending, (Player)winner, disputed != 0};
    record->own = (Player)own;
    record->by_chat = by_chat != 0;
    return TRUE;
}

static gboolean read_date(GKeyFile *keys, Record *record, GError **error)
{
    g_autofree char *text = get_optional(keys, "date");
    if (!text || *text == '\0')
        return TRUE;

    g_autofree char *full = g_strconcat(text, strchr(text, ':') ? "" : "T12:00:00", NULL);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(full, utc);
    if (!date)
        return fail(error, _("The record’s date must look like 2025-12-31T18:30:00Z, not “%s”."),
                    text);
    record->date = g_date_time_to_unix(date);
    return TRUE;
}

Record *record_parse(const char *data, gsize length, GError **error)
{
    g_autoptr(GKeyFile) keys = load_keys(data, length, error);
    g_autoptr(Record) record = record_new();
    if (!keys || !read_hex(keys, "id", record->id.bytes, sizeof(GameId), error) ||
        !read_shape(keys, record, error) || !read_cells(keys, record, error) ||
        !read_result(keys, record, error) || !read_date(keys, record, error))
        return NULL;

    for (guint player = 0; player < 2; player++) {
        if (!read_hex(keys, LINK_KEYS[player], record->links[player].bytes, sizeof(Link), error))
            return NULL;
        char *name = get_optional(keys, NAME_KEYS[player]);
        record->names[player] = name ? name : g_strdup(PLAYER_NAMES[player]);
    }
    record->opponent = get_optional(keys, "opponent");
    return g_steal_pointer(&record);
}

static void write_hex(GKeyFile *keys, const char *key, const guint8 *bytes, gsize size)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize i = 0; i < size; i++)
        g_string_append_printf(text, "%02x", bytes[i]);
    g_key_file_set_value(keys, GROUP, key, text->str);
}

static void write_text(GKeyFile *keys, const char *key, const char *text)
{
    /* A form feed has no escape. */
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(text, -1), "\f", ' ');
    g_key_file_set_string(keys, GROUP, key, valid);

    /* GKeyFile escapes only leading spaces, and reading drops those at the end. */
    g_autofree char *value = g_key_file_get_value(keys, GROUP, key, NULL);
    if (g_str_has_suffix(value, " ")) {
        g_autofree char *kept = g_strdup_printf("%.*s\\s", (int)strlen(value) - 1, value);
        g_key_file_set_value(keys, GROUP, key, kept);
    }
}

static void write_optional(GKeyFile *keys, const Record *record)
{
    if (record->outcome.ending != ENDING_NONE) {
        write_text(keys, "ending", ending_name(record->outcome.ending));
        write_text(keys, "winner", PLAYER_NAMES[record->outcome.winner]);
    }
    if (record->outcome.disputed)
        g_key_file_set_boolean(keys, GROUP, "disputed", TRUE);

    g_autoptr(GDateTime) date = record->date ? g_date_time_new_from_unix_utc(record->date) : NULL;
    if (date) {
        g_autofree char *text = g_date_time_format(date, "%C%y-%m-%dT%H:%M:%SZ");
        write_text(keys, "date", text);
    }
    if (record->own != PLAYER_NONE)
        write_text(keys, "own", PLAYER_NAMES[record->own]);
    if (record->opponent)
        write_text(keys, "opponent", record->opponent);
    if (record->by_chat)
        g_key_file_set_boolean(keys, GROUP, "by-chat", TRUE);
}

char *record_to_text(const Record *record)
{
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_key_file_set_integer(keys, GROUP, "version", VERSION);
    /* A shape with no name, which only tests have, makes a record that is refused. */
    if (field_shape_name(record->shape))
        write_text(keys, "field", field_shape_name(record->shape));
    write_hex(keys, "id", record->id.bytes, sizeof(GameId));
    for (guint player = 0; player < 2; player++)
        write_text(keys, NAME_KEYS[player],
                   record->names[player] ? record->names[player] : PLAYER_NAMES[player]);

    g_autoptr(GString) cells = g_string_new(NULL);
    for (guint click = 0; click < record->clicks; click++)
        g_string_append_printf(cells, "%u;", record->cells[click]);
    g_key_file_set_value(keys, GROUP, "cells", cells->str);

    for (guint player = 0; player < 2; player++)
        write_hex(keys, LINK_KEYS[player], record->links[player].bytes, sizeof(Link));
    write_optional(keys, record);
    return g_key_file_to_data(keys, NULL, NULL);
}

static gboolean replay_click(Field *field, guint cell, const Seed *seed, Layout *layout,
                             GError **error)
{
    if (field_is_finished(field))
        return fail(error, _("The record goes on after the game ended at click %u."),
                    field->clicks);
    if (!field_can_open(field, cell))
        return fail(error,
                    _("Click %u of the record is on cell %u, which is already open. "
                      "Check the id, the cells and the links."),
                    field->clicks + 1, cell);

    g_autoptr(DealTable) table = deal_table_new(field, DEAL_STATE_LIMIT, error);
    if (!table)
        return FALSE;
    deal_table_draw(table, seed, layout);
    field_open(field, cell, layout);
    return TRUE;
}

GArray *record_replay(const Record *record, Layout *last, GError **error)
{
    g_return_val_if_fail(record->clicks <= CHAIN_LENGTH, NULL);

    Link links[2][CHAIN_LENGTH + 1];
    chain_expand(&record->id, PLAYER_A, &record->links[PLAYER_A], record->clicks, links[PLAYER_A]);
    chain_expand(&record->id, PLAYER_B, &record->links[PLAYER_B], record->clicks, links[PLAYER_B]);

    Field field;
    Layout layout = {0};
    field_init(&field, record->shape);
    g_autoptr(GArray) fields = g_array_sized_new(FALSE, FALSE, sizeof(Field), record->clicks + 1);
    g_array_append_val(fields, field);
    for (guint n = 1; n <= record->clicks; n++) {
        Seed seed = chain_seed(&record->id, &links[PLAYER_A][n], &links[PLAYER_B][n]);
        if (!replay_click(&field, record->cells[n - 1], &seed, &layout, error))
            return NULL;
        g_array_append_val(fields, field);
    }
    if (last)
        *last = layout;
    return g_steal_pointer(&fields);
}
