#include "client/bot/ladder/ladder-words.h"

#include <glib/gi18n-lib.h>

const char *ladder_words_on_listing(void)
{
    return _("To be listed, write “list me as” and a name.");
}

char *ladder_words_on_name(const char *name)
{
    return name ? g_strdup_printf(
                      _("You are listed as %s. To come off the list, write “unlist me”."), name)
                : g_strjoin(" ", _("You are not listed."), ladder_words_on_listing(), NULL);
}
