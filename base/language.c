#include "base/language.h"

#include <dlfcn.h>
#include <glib.h>
#include <libintl.h>
#include <link.h>
#include <stdlib.h>

#include "config.h"

/* Enough for PREFIX/lib/TRIPLET/pidgin/ and BUILD/plugin/hosts/pidgin/. */
#define MAX_DEPTH 4
#define ANY_CATALOGUE "de/LC_MESSAGES/" GETTEXT_PACKAGE ".mo"

static char *own_path(void)
{
    static const char anchor = 0;
    Dl_info info;
    struct link_map *map = NULL;
    gboolean is_library =
        dladdr1(&anchor, &info, (void **)&map, RTLD_DL_LINKMAP) && map && map->l_name[0] != '\0';
    return realpath(is_library ? map->l_name : "/proc/self/exe", NULL);
}

static char *find_catalogues(void)
{
    static const char *const places[] = {"po", "share/locale"};
    g_autofree char *folder = own_path();
    for (int depth = 0; folder && depth < MAX_DEPTH; depth++) {
        char *parent = g_path_get_dirname(folder);
        g_free(folder);
        folder = parent;
        for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
            g_autofree char *catalogue = g_build_filename(folder, places[i], ANY_CATALOGUE, NULL);
            if (g_file_test(catalogue, G_FILE_TEST_EXISTS))
                return g_build_filename(folder, places[i], NULL);
        }
    }
    return g_strdup(PARLOUR_LOCALEDIR);
}

void language_bind(void)
{
    g_autofree char *folder = find_catalogues();
    bindtextdomain(GETTEXT_PACKAGE, folder);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}
