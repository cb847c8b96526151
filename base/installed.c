#include "base/installed.h"

#include <dlfcn.h>
#include <glib.h>
#include <link.h>
#include <stdlib.h>

#include "config.h"

/* Enough for BUILD/plugin/bridge/. */
#define MAX_BUILD_DEPTH 2

char *installed_moved(const char *target, const char *configured, const char *actual)
{
    g_auto(GStrv) to = g_strsplit(target, "/", -1);
    g_auto(GStrv) from = g_strsplit(configured, "/", -1);
    gsize shared = 0;
    while (from[shared] && g_strcmp0(from[shared], to[shared]) == 0)
        shared++;
    g_autoptr(GString) relative = g_string_new(".");
    for (gsize i = shared; from[i]; i++)
        g_string_append(relative, "/..");
    for (gsize i = shared; to[i]; i++)
        g_string_append_printf(relative, "/%s", to[i]);
    return g_canonicalize_filename(relative->str, actual);
}

static char *find_built(const char *folder, const char *built)
{
    g_autoptr(GString) root = g_string_new(folder);
    for (int depth = 0; depth < MAX_BUILD_DEPTH; depth++) {
        g_string_append(root, "/..");
        g_autofree char *marker = g_build_filename(root->str, "meson-private", NULL);
        g_autofree char *path = g_canonicalize_filename(built, root->str);
        if (g_file_test(marker, G_FILE_TEST_IS_DIR) && g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return NULL;
}

char *installed_find(const char *configured, const char *built)
{
    static const char anchor = 0;
    Dl_info info;
    struct link_map *map = NULL;
    gboolean is_library =
        dladdr1(&anchor, &info, (void **)&map, RTLD_DL_LINKMAP) && map && map->l_name[0] != '\0';
    g_autofree char *own = realpath(is_library ? map->l_name : "/proc/self/exe", NULL);
    if (!own)
        return g_strdup(configured);
    g_autofree char *folder = g_path_get_dirname(own);
    char *path = find_built(folder, built);
    return path ? path
                : installed_moved(configured, is_library ? PARLOUR_LIBDIR : PARLOUR_BINDIR, folder);
}
