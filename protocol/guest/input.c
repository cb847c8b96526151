#include "protocol/guest/input.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const char *const words[GUEST_MEANINGS] = {
    /* Translators: a guest types these on a phone, so keep them short and in lower case. */
    [GUEST_YES] = NC_("guest types", "yes"),
    [GUEST_NO] = NC_("guest types", "no"),
    [GUEST_PLAY] = NC_("guest types", "play"),
    [GUEST_PLAY_CLASSIC] = NC_("guest types", "play classic"),
    [GUEST_PLAY_QUICK] = NC_("guest types", "play quick"),
    [GUEST_BOARD] = NC_("guest types", "board"),
    [GUEST_TEXT] = NC_("guest types", "text"),
    [GUEST_PICTURE] = NC_("guest types", "picture"),
    [GUEST_HELP] = NC_("guest types", "help"),
    [GUEST_DRAW] = NC_("guest types", "draw"),
    [GUEST_RESIGN] = NC_("guest types", "resign"),
};

const char *guest_input_word(GuestMeaning meaning)
{
    return g_dpgettext2(GETTEXT_PACKAGE, "guest types", words[meaning]);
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

static GuestMeaning read_word(const char *simple)
{
    g_autofree char *word = g_strndup(simple, strcspn(simple, "?"));
    const char *rest = simple + strlen(word);
    if (rest[strspn(rest, "? ")] != '\0')
        return GUEST_CONVERSATION;
    g_strchomp(word);
    for (GuestMeaning meaning = GUEST_YES; meaning < GUEST_MEANINGS; meaning++) {
        g_autofree char *translated = simplify(guest_input_word(meaning));
        if (!g_str_equal(word, words[meaning]) && !g_str_equal(word, translated))
            continue;
        /* "Resign?" is a taunt, and "Yes?" no answer. */
        gboolean is_decision = meaning <= GUEST_NO || meaning == GUEST_RESIGN;
        return *rest && is_decision ? GUEST_CONVERSATION : meaning;
    }
    return GUEST_CONVERSATION;
}

static gboolean read_letter(const char **at, TypedCell *cell)
{
    static const char cyrillic[] = "авсеніјкмортх";
    static const char latin[] = "ABCEHIJKMOPTX";
    const char *twin = **at ? g_utf8_strchr(cyrillic, -1, g_utf8_get_char(*at)) : NULL;
    if (twin)
        cell->letter = latin[g_utf8_pointer_to_offset(cyrillic, twin)];
    else if (g_ascii_isalpha(**at))
        cell->letter = g_ascii_toupper(**at);
    else
        return FALSE;
    *at = g_utf8_next_char(*at);
    return !g_unichar_isalpha(g_utf8_get_char(*at));
}

static gboolean read_number(const char **at, TypedCell *cell)
{
    gsize digits = strspn(*at, "0123456789");
    cell->number = (guint8)g_ascii_strtoull(*at, NULL, 10);
    *at += digits;
    return digits == 1 || digits == 2;
}

static gboolean read_cell(const char **at, TypedCell *cell)
{
    gboolean is_reversed = g_ascii_isdigit(**at);
    if (!(is_reversed ? read_number : read_letter)(at, cell))
        return FALSE;
    *at += **at == ' ' || **at == '-';
    return (is_reversed ? read_letter : read_number)(at, cell);
}

GuestInput guest_input_read(const char *text)
{
    GuestInput input = {.meaning = GUEST_CONVERSATION};
    if (strnlen(text, GUEST_INPUT_MAX_BYTES + 1) > GUEST_INPUT_MAX_BYTES ||
        !g_utf8_validate(text, -1, NULL))
        return input;
    g_autofree char *simple = simplify(text);
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(simple, 10, GUEST_LEAST_NUMBER, 10 * GUEST_LEAST_NUMBER - 1,
                                   &number, NULL))
        return (GuestInput){.meaning = GUEST_NUMBER, .number = (guint)number};
    const char *at = simple;
    while (input.count < G_N_ELEMENTS(input.cells) && read_cell(&at, &input.cells[input.count])) {
        input.count++;
        at += *at == ' ';
        if (*at == '\0') {
            input.meaning = GUEST_CELLS;
            return input;
        }
    }
    return (GuestInput){.meaning = read_word(simple)};
}
