#include "plugin/core/seats/chat/dialogue/typing.h"

#include <string.h>

/* Those with a letter or a digit; the rest are all punctuation. */
#define EMOTICON "(?<=^|\\s)(?:[:;=]-?[dpo3]|xd+|<3)(?=\\s|$)"
#define EMOJI_STYLE 0xfe0f

static void replace(GString *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autofree char *changed =
        g_regex_replace_literal(regex, text->str, -1, 0, replacement, 0, NULL);
    if (changed)
        g_string_assign(text, changed);
}

char *typing_own_words(const char *text, const char *nick)
{
    GString *own = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (*g_strchug(*line) != '>')
            g_string_append_printf(own, "%s%s", own->len ? "\n" : "", *line);
    }
    if (nick && *nick) {
        g_autofree char *name = g_regex_escape_string(nick, -1);
        /* Only before something more, since a nick may itself be a word or a move. */
        g_autofree char *address = g_strdup_printf("^@?%s(?:\\s*[:,]\\s*|\\s+)(?=\\S)", name);
        replace(own, address, "");
    }
    return g_strstrip(g_string_free(own, FALSE));
}

gboolean typing_names_somebody(const char *text)
{
    return g_regex_match_simple("^(?:@\\S+|[^\\s:,]+[:,])\\s", text, 0, 0);
}

static gboolean is_separator(gunichar character)
{
    switch (g_unichar_type(character)) {
    case G_UNICODE_FORMAT:
    case G_UNICODE_INITIAL_PUNCTUATION:
    case G_UNICODE_FINAL_PUNCTUATION:
    case G_UNICODE_OPEN_PUNCTUATION:
    case G_UNICODE_CLOSE_PUNCTUATION:
    case G_UNICODE_OTHER_SYMBOL:
    case G_UNICODE_MODIFIER_SYMBOL:
    case G_UNICODE_UNASSIGNED: /* an emoji that is newer than GLib */
        return TRUE;
    default:
        return g_unichar_isspace(character) || g_utf8_strchr(".,;:!\"*_~¡¿。、،", -1, character);
    }
}

/* What joins the two halves of "let's", or makes a key cap of a digit. */
static gboolean is_silent(gunichar character)
{
    return character == '\'' || character == L'’' || character == EMOJI_STYLE ||
           g_unichar_type(character) == G_UNICODE_ENCLOSING_MARK;
}

static void end_word(GString *simple)
{
    if (!g_str_has_suffix(simple->str, " "))
        g_string_append_c(simple, ' ');
}

char *typing_simplify(const char *text)
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    g_autofree char *folded = g_utf8_casefold(normal ? normal : "", -1);
    g_autoptr(GString) typed = g_string_new(folded);
    if (strpbrk(folded, ":;=<x"))
        replace(typed, EMOTICON "|[:;=]-?[()]+", " ");
    GString *simple = g_string_new(NULL);
    for (const char *at = typed->str; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '?' || character == L'؟') {
            end_word(simple);
            g_string_append(simple, "? ");
        } else if (g_unichar_isdigit(character)) {
            g_string_append_c(simple, (char)('0' + g_unichar_digit_value(character)));
        } else if (!is_silent(character) && is_separator(character)) {
            end_word(simple);
        } else if (!is_silent(character)) {
            g_string_append_unichar(simple, character);
        }
    }
    return g_strstrip(g_string_free(simple, FALSE));
}
