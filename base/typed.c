#include "base/typed.h"

#include <string.h>

static const char *skip_spaces(const char *text)
{
    while (*text && g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return text;
}

char *typed_trim(char *text)
{
    text = (char *)skip_spaces(text);
    char *end = text + strlen(text);
    for (char *last; (last = g_utf8_find_prev_char(text, end)); end = last) {
        if (!g_unichar_isspace(g_utf8_get_char(last)))
            break;
    }
    *end = '\0';
    return text;
}

gboolean typed_is_blank(const char *text)
{
    text = skip_spaces(text);
    return !*text || *text == '#' || *text == ';';
}

char *typed_heading(char *line)
{
    line = (char *)skip_spaces(line);
    char *end = strchr(line, ']');
    if (*line != '[' || !end || !typed_is_blank(end + 1))
        return NULL;
    *end = '\0';
    return typed_trim(line + 1);
}

static char *undouble_quotes(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from += g_str_has_prefix(from, "\"\"") ? 2 : 1)
        *to++ = *from;
    *to = '\0';
    return text;
}

char *typed_unquote(char *value)
{
    static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}};
    value = (char *)skip_spaces(value);
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        if (!g_str_has_prefix(value, pairs[i][0]))
            continue;
        char *inside = value + strlen(pairs[i][0]);
        char *end = strstr(inside, pairs[i][1]);
        while (end && g_str_has_prefix(end, "\"\""))
            end = strstr(end + 2, pairs[i][1]);
        if (end && typed_is_blank(end + strlen(pairs[i][1]))) {
            *end = '\0';
            return undouble_quotes(inside);
        }
    }
    return NULL;
}

char *typed_value(char *value, gboolean is_name)
{
    value = typed_trim(value);
    char *quoted = typed_unquote(value);
    if (quoted)
        return is_name ? quoted : typed_trim(quoted);
    for (char *sign = value; (sign = strpbrk(sign, "#;")); sign++) {
        if (!is_name || ((sign == value || g_ascii_isspace(sign[-1])) &&
                         (!sign[1] || g_ascii_isspace(sign[1])))) {
            *sign = '\0';
            break;
        }
    }
    return typed_trim(value);
}

char *typed_quote(const char *value)
{
    GString *quoted = g_string_new(value);
    g_string_replace(quoted, "\"", "\"\"", 0);
    g_string_append_c(g_string_prepend_c(quoted, '"'), '"');
    return g_string_free(quoted, FALSE);
}
