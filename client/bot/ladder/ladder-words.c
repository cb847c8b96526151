#include "client/bot/ladder/ladder-words.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/seats/chat/input.h"

static const char *to_type(const char *words, WhereRead where)
{
    return where == READ_IN_CHAT ? guest_input_translate(words) : words;
}

char *ladder_words_on_listing(WhereRead where)
{
    /* Translators: %s is the words to type, such as "list me as". */
    return g_strdup_printf(_("To be listed, write “%s” and a name."),
                           to_type(LIST_AS_WORDS, where));
}

char *ladder_words_on_name(const char *name, WhereRead where)
{
    if (name)
        /* Translators: a name, and the words to type, such as "unlist me". */
        return g_strdup_printf(_("You are listed as %s. To come off the list, write “%s”."), name,
                               to_type(UNLIST_WORDS, where));
    g_autofree char *listing = ladder_words_on_listing(where);
    return g_strjoin(" ", _("You are not listed."), listing, NULL);
}
