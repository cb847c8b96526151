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
        {"\xff\xfe\0\0", 4, "UTF-32LE"},
        {"\0\0\xfe\xff", 4, "UTF-32BE"},
        {"\xff\xfe", 2, "UTF-16LE"},
        {"\xfe\xff", 2, "UTF-16BE"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
        if (length >= marks[i].length && memcmp(data, marks[i].mark, marks[i].length) == 0)
            return marks[i].encoding;
    return "UTF-8";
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
                            _("The file is not text in UTF-8. If it is a text file, save it as "
                              "UTF-8 and try again."));
        return NULL;
    }
    tidy(text);
    return g_steal_pointer(&text);
}
