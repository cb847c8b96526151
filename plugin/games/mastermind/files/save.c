#include "plugin/games/mastermind/files/save.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/text.h"
#include "base/typed.h"
#include "plugin/games/mastermind/rules/share.h"

#define GROUP "mastermind"
#define BLANK '-'
#define HELD 'x'
#define CHECK_DIGITS 8

G_DEFINE_QUARK(parlour - save - error, save_error)

/* Each key has a writer, and a reader that replays its value by the rules. */

static void write_setup(const Mastermind *game, GString *value)
{
    g_autofree char *code = share_encode(game->setup);
    g_string_append(value, code);
}

static gboolean read_setup(const char *value, Mastermind *game)
{
    return share_decode(value, &game->setup, NULL);
}

static void write_guesses(const Mastermind *game, GString *value)
{
    for (int column = 0; column < game->guess_count; column++) {
        char digits[CODE_PEGS + 1];
        code_to_digits(game->guesses[column], digits);
        g_string_append_printf(value, "%s%s", column > 0 ? " " : "", digits);
    }
}

static gboolean read_guesses(const char *value, Mastermind *game)
{
    g_auto(GStrv) words = g_strsplit_set(value, " \t", -1);
    for (char **word = words; *word; word++) {
        Code guess = 0;
        if (**word == '\0')
            continue;
        if (!code_from_digits(*word, &guess) || !mastermind_set_draft(game, guess))
            return FALSE;
        mastermind_evaluate(game);
    }
    return TRUE;
}

static void write_draft(const Mastermind *game, GString *value)
{
    for (int place = 0; place < CODE_PEGS; place++) {
        int colour = game->draft[place];
        g_string_append_c(value, (char)(colour == MASTERMIND_NO_PEG ? BLANK : '1' + colour));
    }
}

static gboolean read_draft(const char *value, Mastermind *game)
{
    gboolean valid = strlen(value) == CODE_PEGS;
    for (int place = 0; valid && place < CODE_PEGS; place++) {
        if (value[place] != BLANK)
            valid = value[place] >= '1' && mastermind_set_peg(game, place, value[place] - '1');
    }
    return valid;
}

static void write_held(const Mastermind *game, GString *value)
{
    for (int place = 0; place < CODE_PEGS; place++)
        g_string_append_c(value, game->held[place] ? HELD : BLANK);
}

static gboolean read_held(const char *value, Mastermind *game)
{
    gboolean valid = strlen(value) == CODE_PEGS;
    for (int place = 0; valid && place < CODE_PEGS; place++) {
        if (value[place] != BLANK)
            valid = value[place] == HELD && mastermind_toggle_hold(game, place);
    }
    return valid;
}

static void write_helped(const Mastermind *game, GString *value)
{
    g_string_append(value, game->helped ? "true" : "false");
}

static gboolean read_helped(const char *value, Mastermind *game)
{
    game->helped = g_str_equal(value, "true");
    return game->helped || g_str_equal(value, "false");
}

static const struct {
    const char *key;
    void (*write)(const Mastermind *game, GString *value);
    gboolean (*read)(const char *value, Mastermind *game);
} fields[] = {
    {"game", write_setup, read_setup},     {"guesses", write_guesses, read_guesses},
    {"draft", write_draft, read_draft},    {"held", write_held, read_held},
    {"helped", write_helped, read_helped},
};

/* Damage can turn one legal game into another; this tells them apart. */
static char *check_for(const Mastermind *game)
{
    g_autoptr(GString) values = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        fields[i].write(game, values);
        g_string_append_c(values, '\n');
    }
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, values->str, -1);
    digest[CHECK_DIGITS] = '\0';
    return digest;
}

GKeyFile *save_to_key_file(const Mastermind *game)
{
    GKeyFile *file = g_key_file_new();
    g_key_file_set_integer(file, "parlour", "version", SAVE_VERSION);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autoptr(GString) value = g_string_new(NULL);
        fields[i].write(game, value);
        g_key_file_set_value(file, GROUP, fields[i].key, value->str);
    }
    g_autofree char *check = check_for(game);
    g_key_file_set_value(file, GROUP, "check", check);
    /* Outside the check, so that a version which lacks them still opens the game. */
    if (*game->day)
        g_key_file_set_value(file, GROUP, "day", game->day);
    if (game->given_up)
        g_key_file_set_boolean(file, GROUP, "given-up", TRUE);
    return file;
}

static gboolean refuse(GError **error, SaveError code, const char *message)
{
    g_set_error_literal(error, SAVE_ERROR, (int)code, message);
    return FALSE;
}

static gboolean refuse_foreign(GError **error)
{
    return refuse(error, SAVE_ERROR_FOREIGN, _("It is not a saved Mastermind game."));
}

static gboolean refuse_key(GError **error, const char *key)
{
    g_set_error(error, SAVE_ERROR, SAVE_ERROR_DAMAGED,
                /* Translators: %s is a key in a saved game, such as "guesses". */
                _("It is damaged: its “%s” line is missing or makes no sense."), key);
    return FALSE;
}

static char *get_value(GKeyFile *file, const char *group, const char *key)
{
    g_autofree char *value = g_key_file_get_value(file, group, key, NULL);
    return value ? g_strdup(typed_value(value, FALSE)) : NULL;
}

Mastermind save_game_of_day(const char *date)
{
    return mastermind_start_daily(date, daily_seed("mastermind", date));
}

static gboolean read_additions(GKeyFile *file, Mastermind *game, GError **error)
{
    g_autofree char *day = get_value(file, GROUP, "day"),
                    *given_up = get_value(file, GROUP, "given-up");
    Mastermind daily = save_game_of_day(day ? day : "");
    if (day && (daily.setup.secret != game->setup.secret || daily.setup.salt != game->setup.salt ||
                !g_str_is_ascii(day)))
        return refuse_key(error, "day");
    g_strlcpy(game->day, daily.day, sizeof game->day);
    if (given_up && !(g_str_equal(given_up, "true") && mastermind_give_up(game)))
        return refuse_key(error, "given-up");
    return TRUE;
}

gboolean save_from_key_file(GKeyFile *file, Mastermind *game, GError **error)
{
    if (!g_key_file_has_group(file, GROUP))
        return refuse_foreign(error);
    g_autofree char *stated = get_value(file, "parlour", "version");
    gint64 version = stated ? g_ascii_strtoll(stated, NULL, 10) : 0;
    if (version > SAVE_VERSION)
        return refuse(error, SAVE_ERROR_NEWER, _("It was saved by a newer version of Parlour."));
    if (version < 1)
        return refuse_key(error, "version");
    Mastermind loaded = mastermind_start((MastermindSetup){0});
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autofree char *value = get_value(file, GROUP, fields[i].key);
        if (!value || !fields[i].read(value, &loaded))
            return refuse_key(error, fields[i].key);
    }
    g_autofree char *found = get_value(file, GROUP, "check");
    g_autofree char *wanted = check_for(&loaded);
    if (g_strcmp0(found, wanted) != 0) {
        return refuse(error, SAVE_ERROR_DAMAGED,
                      _("It is damaged: it was changed or cut short after it was saved."));
    }
    if (!read_additions(file, &loaded, error))
        return FALSE;
    *game = loaded;
    return TRUE;
}

gboolean save_parse(const char *data, gsize length, Mastermind *game, GError **error)
{
    if (length == 0)
        return refuse(error, SAVE_ERROR_FOREIGN, _("It is empty."));
    g_autofree char *text = text_decode(data, length, error);
    if (!text)
        return FALSE;
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (g_key_file_load_from_data(file, lower, strlen(lower), G_KEY_FILE_NONE, NULL))
        return save_from_key_file(file, game, error);
    if (!strstr(lower, "[" GROUP "]"))
        return refuse_foreign(error);
    return refuse(error, SAVE_ERROR_DAMAGED, _("It is damaged: one of its lines is broken."));
}
