#include "plugin/games/minefield/table/cell-typing.h"

#include <glib.h>

static gboolean skip_row(const char **keys, int side)
{
    if (**keys < '1' || **keys > '9')
        return FALSE;
    char *end = NULL;
    guint64 row = g_ascii_strtoull(*keys, &end, 10);
    *keys = end;
    return row <= (guint64)side;
}

TypedKind cell_typing_read(const char *keys, int side)
{
    if (g_ascii_isdigit(*keys))
        return skip_row(&keys, side) && !*keys ? TYPED_PART : TYPED_WORDS;
    while (*keys) {
        int column = g_ascii_tolower(*keys++) - 'a';
        if (column < 0 || column >= side)
            return TYPED_WORDS;
        if (!*keys)
            return TYPED_PART;
        if (!skip_row(&keys, side))
            return TYPED_WORDS;
    }
    return TYPED_MOVE;
}
