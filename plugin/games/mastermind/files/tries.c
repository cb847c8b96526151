#include "plugin/games/mastermind/files/tries.h"

#include "base/state-file.h"
#include "plugin/games/mastermind/rules/share.h"

/* A group for each game, named by its code. */
#define FILE_NAME "mastermind-tries.ini"
#define OVER "over"

typedef struct {
    const Mastermind *game;
    gboolean first_try;
    gboolean is_news;
} Note;

/* Each guess and a comma, so that a game's trail begins with those of its earlier stages. */
static char *trail_of(const Mastermind *game)
{
    GString *trail = g_string_new(NULL);
    for (int column = 0; column < game->guess_count; column++) {
        char digits[CODE_PEGS + 1];
        code_to_digits(game->guesses[column], digits);
        g_string_append_printf(trail, "%s,", digits);
    }
    if (mastermind_state(game) != MASTERMIND_PLAYING)
        g_string_append(trail, OVER);
    return g_string_free(trail, FALSE);
}

static char *first_trail(GKeyFile *file, const char *code)
{
    char *trail = g_key_file_get_value(file, code, "guesses", NULL);
    return trail ? trail : g_strdup("");
}

static void forget_oldest(GKeyFile *file)
{
    gsize count = 0;
    g_auto(GStrv) groups = g_key_file_get_groups(file, &count);
    for (gsize i = 0; i + TRIES_REMEMBERED_GAMES + 1 < count; i++)
        if (g_key_file_has_key(file, groups[i], "guesses", NULL))
            g_key_file_remove_group(file, groups[i], NULL);
}

static gboolean enter(GKeyFile *file, void *data)
{
    Note *note = data;
    const Mastermind *game = note->game;
    g_autofree char *code = share_encode(game->setup);
    g_autofree char *trail = trail_of(game), *first = first_trail(file, code);
    gboolean helped = g_key_file_get_boolean(file, code, "helped", NULL);
    gboolean retried = g_key_file_get_boolean(file, code, "retried", NULL);
    gboolean is_ahead = g_str_has_prefix(trail, first);
    gboolean differs = !is_ahead && !g_str_has_prefix(first, trail);
    note->first_try = !retried && !differs && (game->helped || !helped);
    note->is_news = FALSE;
    if (g_str_has_suffix(first, OVER))
        return TRUE;
    note->is_news = (is_ahead && !g_str_equal(trail, first)) || (differs && !retried) ||
                    (game->helped && !helped);
    g_key_file_set_value(file, code, "guesses", is_ahead ? trail : first);
    g_key_file_set_boolean(file, code, "helped", helped || game->helped);
    g_key_file_set_boolean(file, code, "retried", retried || differs);
    forget_oldest(file);
    return TRUE;
}

gboolean tries_note(const Mastermind *game, gboolean *first_try, GError **error)
{
    static const StateFormat format = {.version = 1, .parse = enter};
    g_autofree char *path = state_file_path(FILE_NAME);
    Note note = {game, .first_try = TRUE};
    note.is_news = game->guess_count > 0 || game->helped || game->given_up;
    /* A look first, since most calls come for a peg and have nothing to write. */
    state_file_peek(path, &format, &note);
    gboolean noted = !note.is_news || state_file_update(path, &format, enter, &note, error);
    if (first_try)
        *first_try = note.first_try;
    return noted;
}

static gboolean replay(GKeyFile *file, void *data)
{
    Mastermind *game = data;
    g_autofree char *code = share_encode(game->setup), *trail = first_trail(file, code);
    if (g_str_has_suffix(trail, OVER))
        return TRUE;
    g_auto(GStrv) guesses = g_strsplit(trail, ",", -1);
    Code guess = 0;
    for (char **digits = guesses; *digits && code_from_digits(*digits, &guess); digits++)
        if (mastermind_set_draft(game, guess))
            mastermind_evaluate(game);
    game->helped = g_key_file_get_boolean(file, code, "helped", NULL);
    return TRUE;
}

void tries_restore(Mastermind *game)
{
    g_autofree char *path = state_file_path(FILE_NAME);
    state_file_peek(path, &(StateFormat){.version = 1, .parse = replay}, game);
}
