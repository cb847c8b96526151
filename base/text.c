#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define DOS_END_OF_FILE '\x1a'

static const char *encoding_of(const char *data, gsize length)
{
    static const struct {
        const char *mark;
        gsize length;
        const char *encoding;
    } marks[] = {
        {"\xff\xfe\0\0", 4, "UTF-32LE"}, {"\0\0\xfe\xff", 4, "UTF-32BE"},
        {"\xff\xfe", 2, "UTF-16LE"},     {"\xfe\xff", 2, "UTF-16BE"},
        {BYTE_ORDER_MARK, 3, "UTF-8"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
        if (length >= marks[i].length && memcmp(data, marks[i].mark, marks[i].length) == 0)
            return marks[i].encoding;

    /* Our formats start with ASCII, which gives unmarked UTF-16 away. */
    if (length >= 4 && data[0] && !data[1] && data[2] && !data[3])
        return "UTF-16LE";
    if (length >= 4 && !data[0] && data[1] && !data[2] && data[3])
        return "UTF-16BE";
    return g_utf8_validate_len(data, length, NULL) ? "UTF-8" : "WINDOWS-1252";
}

static void tidy(char *text)
{
    const char *from = text;
    char *to = text;
    while (g_str_has_prefix(from, BYTE_ORDER_MARK))
        from += strlen(BYTE_ORDER_MARK);
    for (; *from; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    if (to > text && to[-1] == DOS_END_OF_FILE)
        to--;
    *to = '\0';
}

char *text_decode(const char *data, gsize length, GError **error)
{
    if (length == 0)
        return g_strdup("");

    gsize size = 0;
    g_autofree char *text =
        g_convert(data, (gssize)length, "UTF-8", encoding_of(data, length), NULL, &size, NULL);
    /* This also refuses a NUL, which would hide the rest. */
    if (!text || !g_utf8_validate_len(text, size, NULL)) {
        g_set_error_literal(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
                            _("The file is damaged, or is not a text file."));
        return NULL;
    }
    tidy(text);
    return g_steal_pointer(&text);
}
