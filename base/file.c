#include "base/file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

static void fail(int cause, GError **error)
{
    g_autofree char *sentence = g_strconcat(g_strerror(cause), ".", NULL);
    g_set_error_literal(error, G_FILE_ERROR, (int)g_file_error_from_errno(cause),
                        cause == ENOENT ? _("There is no such file.") : sentence);
}

gboolean file_check(const char *path, gsize limit, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        fail(errno, error);
    } else if (!S_ISREG(status.st_mode)) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                            _("It is a folder or a device, not a file."));
    } else if ((guint64)status.st_size > limit) {
        g_autofree char *size = g_format_size_full(status.st_size, G_FORMAT_SIZE_IEC_UNITS);
        g_autofree char *most = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                    _("The file’s size is %s, and the limit is %s."), size, most);
    } else {
        return TRUE;
    }
    return FALSE;
}

GBytes *file_read(const char *path, gsize limit, GError **error)
{
    return file_check(path, limit, error) ? file_read_start(path, limit, error) : NULL;
}

GBytes *file_read_start(const char *path, gsize count, GError **error)
{
    FILE *file = fopen(path, "rbe");
    if (!file) {
        fail(errno, error);
        return NULL;
    }
    GStatBuf status;
    gsize expected = fstat(fileno(file), &status) == 0 ? (gsize)status.st_size : 0;
    GString *data = g_string_sized_new(MIN(expected, count));
    char chunk[BUFSIZ];
    while (data->len < count && !feof(file) && !ferror(file)) {
        gsize got = fread(chunk, 1, MIN(sizeof chunk, count - data->len), file);
        g_string_append_len(data, chunk, (gssize)got);
    }
    GBytes *bytes = g_string_free_to_bytes(data);
    if (ferror(file)) {
        fail(errno, error);
        g_clear_pointer(&bytes, g_bytes_unref);
    }
    (void)fclose(file);
    return bytes;
}
