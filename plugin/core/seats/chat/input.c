#include "plugin/core/seats/chat/input.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const char *const words[GUEST_MEANINGS] = {
    /* Translators: a guest types these on a phone, so keep them short and in lower case. */
    [GUEST_YES] = NC_("guest types", "yes"),       [GUEST_NO] = NC_("guest types", "no"),
    [GUEST_PLAY] = NC_("guest types", "play"),     [GUEST_BOARD] = NC_("guest types", "board"),
    [GUEST_TEXT] = NC_("guest types", "text"),     [GUEST_PICTURE] = NC_("guest types", "picture"),
    [GUEST_HELP] = NC_("guest types", "help"),     [GUEST_DRAW] = NC_("guest types", "draw"),
    [GUEST_RESIGN] = NC_("guest types", "resign"),
};

const char *guest_input_translate(const char *word)
{
    return g_dpgettext2(GETTEXT_PACKAGE, "guest types", word);
}

const char *guest_input_word(GuestMeaning meaning)
{
    return guest_input_translate(words[meaning]);
}

/* The invitation shows the words in quotes, and some people copy those. */
static gboolean is_separator(gunichar character)
{
    GUnicodeType type = g_unichar_type(character);
    return g_unichar_isspace(character) || type == G_UNICODE_FORMAT ||
           type == G_UNICODE_INITIAL_PUNCTUATION || type == G_UNICODE_FINAL_PUNCTUATION ||
           g_utf8_strchr(".,;!\"'„。", -1, character);
}

/* In one case and form, with a single space for each run of separators and none at the ends. */
static char *simplify(const char *text)
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    g_autofree char *folded = g_utf8_casefold(normal ? normal : "", -1);
    GString *simple = g_string_new(NULL);
    for (const char *at = folded; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!is_separator(character))
            g_string_append_unichar(simple, character);
        else if (!g_str_has_suffix(simple->str, " "))
            g_string_append_c(simple, ' ');
    }
    return g_strstrip(g_string_free(simple, FALSE));
}

static gboolean is_word(const char *typed, const char *word)
{
    g_autofree char *translated = word ? simplify(guest_input_translate(word)) : NULL;
    return word && (g_str_equal(typed, word) || g_str_equal(typed, translated));
}

static gboolean read_game(const char *typed, GuestInput *input)
{
    for (guint i = 0; (input->rules = rules_nth(i)); i++) {
        for (input->variant = (int)input->rules->variant_count - 1; input->variant >= 0;
             input->variant--) {
            if (is_word(typed, input->rules->variants[input->variant].play_word))
                return TRUE;
        }
        if (is_word(typed, input->rules->play_word))
            return TRUE;
    }
    return FALSE;
}

static GuestMeaning read_word(const char *simple, GuestInput *input)
{
    g_autofree char *word = g_strndup(simple, strcspn(simple, "?"));
    const char *rest = simple + strlen(word);
    if (rest[strspn(rest, "? ")] != '\0')
        return GUEST_CONVERSATION;
    g_strchomp(word);
    for (GuestMeaning meaning = GUEST_YES; meaning < GUEST_MEANINGS; meaning++) {
        if (!is_word(word, words[meaning]))
            continue;
        /* "Resign?" is a taunt, and "Yes?" no answer. */
        gboolean is_decision = meaning <= GUEST_NO || meaning == GUEST_RESIGN;
        return *rest && is_decision ? GUEST_CONVERSATION : meaning;
    }
    return read_game(word, input) ? GUEST_PLAY : GUEST_CONVERSATION;
}

gboolean guest_moves_fit(const char *moves, const Position *position)
{
    const char *at = moves;
    do {
        Move move = 0;
        g_autofree char *why = NULL;
        if (position->rules->read_move(position, &at, &move, &why) == READ_NOTHING)
            return FALSE;
        at += *at == ' ';
    } while (*at);
    return TRUE;
}

static gboolean are_moves(const char *simple)
{
    gboolean fits = FALSE;
    for (guint i = 0; rules_nth(i) && !fits; i++) {
        Position start;
        position_start(&start, rules_nth(i), 0);
        fits = guest_moves_fit(simple, &start);
    }
    return fits;
}

GuestInput guest_input_read(const char *text)
{
    GuestInput input = {.meaning = GUEST_CONVERSATION, .variant = GUEST_ANY_VARIANT};
    if (strnlen(text, GUEST_INPUT_MAX_BYTES + 1) > GUEST_INPUT_MAX_BYTES ||
        !g_utf8_validate(text, -1, NULL))
        return input;
    g_autofree char *simple = simplify(text);
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(simple, 10, GUEST_LEAST_NUMBER, 10 * GUEST_LEAST_NUMBER - 1,
                                   &number, NULL)) {
        input.meaning = GUEST_NUMBER;
        input.number = (guint)number;
    } else if (strlen(simple) < sizeof input.moves && are_moves(simple)) {
        input.meaning = GUEST_MOVES;
        g_strlcpy(input.moves, simple, sizeof input.moves);
    } else {
        input.meaning = read_word(simple, &input);
    }
    return input;
}
