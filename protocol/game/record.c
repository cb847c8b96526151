#include "protocol/game/record.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define GROUP "Duel"
/* A record of this version names its game. */
#define VERSION 3
/* One of this version is of the first game. */
#define FIRST_GAME_VERSION 2
/* A record of this version need not name its field. */
#define CLASSIC_VERSION 1

G_DEFINE_QUARK(parlour_record_error, record_error)

static const char *const PLAYER_NAMES[] = {"A", "B", "none"};
static const char *const NAME_KEYS[] = {"a-name", "b-name"};
static const char *const LINK_KEYS[] = {"a-link", "b-link"};

Record *record_new(void)
{
    Record *record = g_new0(Record, 1);
    record->rules = rules_nth(0);
    record->outcome.winner = PLAYER_NONE;
    record->own = PLAYER_NONE;
    return record;
}

Record *record_of_playthrough(const Playthrough *game)
{
    Record *record = record_new();
    record->rules = game->position.rules;
    record->variant = game->position.variant;
    record->id = game->id;
    record->count = game->position.moves;
    memcpy(record->moves, game->moves, record->count * sizeof(Move));
    for (Player player = PLAYER_A; player <= PLAYER_B; player++)
        record->links[player] = game->links[player][record->count];
    return record;
}

Record *record_copy(const Record *record)
{
    Record *copy = g_memdup2(record, sizeof *record);
    copy->names[PLAYER_A] = g_strdup(record->names[PLAYER_A]);
    copy->names[PLAYER_B] = g_strdup(record->names[PLAYER_B]);
    copy->opponent = g_strdup(record->opponent);
    copy->occupant = g_strdup(record->occupant);
    return copy;
}

void record_free(Record *record)
{
    if (!record)
        return;
    g_free(record->names[PLAYER_A]);
    g_free(record->names[PLAYER_B]);
    g_free(record->opponent);
    g_free(record->occupant);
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

static gboolean read_game(GKeyFile *keys, Record *record, GError **error)
{
    int version = g_key_file_get_integer(keys, GROUP, "version", NULL);
    if (version < VERSION && !g_key_file_has_key(keys, GROUP, "game", NULL))
        return TRUE;
    g_autofree char *name = get_required(keys, "game", error);
    g_autoptr(GError) unknown = NULL;
    const Rules *rules = name ? rules_parse(name, &unknown) : NULL;
    /* A later Parlour may have more games, so this is no sign of damage. */
    if (unknown)
        g_set_error_literal(error, RECORD_ERROR, RECORD_ERROR_NEWER, unknown->message);
    if (rules)
        record->rules = rules;
    return rules != NULL;
}

static gboolean read_variant(GKeyFile *keys, Record *record, GError **error)
{
    if (g_key_file_get_integer(keys, GROUP, "version", NULL) == CLASSIC_VERSION &&
        !g_key_file_has_key(keys, GROUP, "field", NULL))
        return TRUE;
    g_autofree char *name = get_required(keys, "field", error);
    g_autoptr(GError) unknown = NULL;
    return name && (rules_parse_variant(record->rules, name, &record->variant, &unknown) ||
                    fail(error, "%s", unknown->message));
}

static gboolean has_move(const Record *record, guint64 move)
{
    for (guint i = 0; i < record->count; i++) {
        if (record->moves[i] == move)
            return TRUE;
    }
    return FALSE;
}

static gboolean read_moves(GKeyFile *keys, Record *record, GError **error)
{
    g_autofree char *text = get_required(keys, "cells", error);
    if (!text)
        return FALSE;
    guint last = record->rules->variants[record->variant].move_limit - 1;
    g_auto(GStrv) words = g_strsplit_set(text, ";, \t", -1);
    for (char **word = words; *word; word++) {
        guint64 move = 0;
        if (**word == '\0')
            continue;
        if (!g_ascii_string_to_unsigned(*word, 10, 0, last, &move, NULL))
            return fail(error, _("Move %u of the record is “%s”, but moves run from 0 to %u."),
                        record->count + 1, *word, last);
        if (record->rules->has_unique_moves && has_move(record, move))
            return fail(error, _("Click %u of the record repeats cell %u."), record->count + 1,
                        (guint)move);
        if (record->count == MAX_MOVES)
            return fail(error, _("The record has more than %d moves."), MAX_MOVES);
        record->moves[record->count++] = (Move)move;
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
    if (!read_choice(keys, "ending", ending_names, ENDINGS, &ending, error) ||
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
        !read_game(keys, record, error) || !read_variant(keys, record, error) ||
        !read_moves(keys, record, error) || !read_result(keys, record, error) ||
        !read_date(keys, record, error))
        return NULL;

    for (guint player = 0; player < 2; player++) {
        if (!read_hex(keys, LINK_KEYS[player], record->links[player].bytes, sizeof(Link), error))
            return NULL;
        char *name = get_optional(keys, NAME_KEYS[player]);
        record->names[player] = name ? name : g_strdup(PLAYER_NAMES[player]);
    }
    record->opponent = get_optional(keys, "opponent");
    record->occupant = get_optional(keys, "occupant");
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
    if (record->occupant)
        write_text(keys, "occupant", record->occupant);
    if (record->by_chat)
        g_key_file_set_boolean(keys, GROUP, "by-chat", TRUE);
}

char *record_to_text(const Record *record)
{
    g_autoptr(GKeyFile) keys = g_key_file_new();
    gboolean is_first_game = record->rules == rules_nth(0);
    g_key_file_set_integer(keys, GROUP, "version", is_first_game ? FIRST_GAME_VERSION : VERSION);
    if (!is_first_game)
        write_text(keys, "game", record->rules->id);
    write_text(keys, "field", record->rules->variants[record->variant].name);
    write_hex(keys, "id", record->id.bytes, sizeof(GameId));
    for (guint player = 0; player < 2; player++)
        write_text(keys, NAME_KEYS[player],
                   record->names[player] ? record->names[player] : PLAYER_NAMES[player]);

    g_autoptr(GString) cells = g_string_new(NULL);
    for (guint i = 0; i < record->count; i++)
        g_string_append_printf(cells, "%u;", record->moves[i]);
    g_key_file_set_value(keys, GROUP, "cells", cells->str);

    for (guint player = 0; player < 2; player++)
        write_hex(keys, LINK_KEYS[player], record->links[player].bytes, sizeof(Link));
    write_optional(keys, record);
    return g_key_file_to_data(keys, NULL, NULL);
}

static gboolean replay_move(Playthrough *game, Move move, GError **error)
{
    const Position *position = &game->position;
    if (position->standing.is_over)
        return fail(error, _("The record goes on after the game ended at move %u."),
                    position->moves);
    if (!position_allows(position, move))
        return fail(error,
                    position->rules->has_unique_moves
                        ? _("Click %u of the record is on cell %u, which is already open. "
                            "Check the id, the cells and the links.")
                        : _("Move %u of the record is %u, which cannot be played there."),
                    position->moves + 1, move);
    playthrough_add(game, move);
    playthrough_step_slowly(game);
    return !game->is_stuck ||
           fail(error, _("The record is too complex to deal at click %u."), position->moves + 1);
}

GArray *record_replay(const Record *record, GError **error)
{
    g_autofree Playthrough *game = g_new(Playthrough, 1);
    playthrough_init(game, &record->id, record->rules, record->variant);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++)
        playthrough_set_link(game, player, record->count, &record->links[player]);

    g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, sizeof(Position));
    g_array_append_val(positions, game->position);
    for (guint i = 0; i < record->count; i++) {
        if (!replay_move(game, record->moves[i], error))
            return NULL;
        g_array_append_val(positions, game->position);
    }
    return g_steal_pointer(&positions);
}
