#include "plugin/games/puzzle/files/source.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "plugin/games/puzzle/rules/level.h"
#include "skins/pictures/puzzle-pictures.h"

GInputStream *puzzle_source_open(const char *path, goffset max_bytes, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        g_set_error(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID, _("It cannot be opened: %s."),
                    g_strerror(errno));
        return NULL;
    }
    if (!S_ISREG(status.st_mode)) {
        g_set_error_literal(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID, _("It is not a file."));
        return NULL;
    }
    if (status.st_size > max_bytes) {
        g_autofree char *size = g_format_size_full(status.st_size, G_FORMAT_SIZE_IEC_UNITS);
        g_autofree char *limit = g_format_size_full(max_bytes, G_FORMAT_SIZE_IEC_UNITS);
        g_set_error(error, PUZZLE_ERROR, PUZZLE_ERROR_TOO_LARGE,
                    _("The file’s size is %s, and the limit is %s."), size, limit);
        return NULL;
    }
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return G_INPUT_STREAM(g_file_read(file, NULL, error));
}

GBytes *puzzle_source_builtin(const char *name)
{
    g_autofree char *path = g_strconcat("/parlour/puzzle/", name, NULL);
    return g_resource_lookup_data(puzzle_pictures_get_resource(), path, 0, NULL);
}
