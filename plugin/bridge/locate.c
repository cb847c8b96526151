#include "plugin/bridge/locate.h"

#include <dlfcn.h>
#include <glib.h>
#include <stdlib.h>

#include "config.h"

/* From the library's place in the build folder. */
#define BUILT_PROGRAM "../games/parlour"
#define BUILD_MARKER "../../build.ninja"

static char *library_folder(void)
{
    static const char anchor = 0;
    Dl_info info;
    char *path = dladdr(&anchor, &info) ? realpath(info.dli_fname, NULL) : NULL;
    char *folder = path ? g_path_get_dirname(path) : g_strdup(PARLOUR_LIBDIR);
    free(path);
    return folder;
}

char *locate_moved(const char *target, const char *configured, const char *actual)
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

char *locate_program(void)
{
    const char *chosen = g_getenv("PARLOUR_PROGRAM");
    if (chosen && *chosen)
        return g_strdup(chosen);
    g_autofree char *folder = library_folder();
    g_autofree char *marker = g_build_filename(folder, BUILD_MARKER, NULL);
    if (g_str_has_suffix(folder, "/plugin/bridge") && g_file_test(marker, G_FILE_TEST_EXISTS))
        return g_canonicalize_filename(BUILT_PROGRAM, folder);
    return locate_moved(PARLOUR_BINDIR "/parlour", PARLOUR_LIBDIR, folder);
}
