#include "base/language.h"

#include <glib.h>
#include <libintl.h>

#include "base/installed.h"
#include "config.h"

void language_bind(void)
{
    g_autofree char *folder = installed_find(PARLOUR_LOCALEDIR, "po");
    bindtextdomain(GETTEXT_PACKAGE, folder);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}
