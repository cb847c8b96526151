#include "base/state-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

#define GROUP "parlour"
#define VERSION_KEY "version"

G_DEFINE_QUARK(state_file_error, state_file_error)

char *state_file_path(const char *name)
{
    return g_build_filename(g_get_user_data_dir(), "parlour", name, NULL);
}

int state_file_get_version(GKeyFile *file)
{
    return g_key_file_get_integer(file, GROUP, VERSION_KEY, NULL);
}

static void fail_to_read(const char *path, const char *cause, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    /* Translators: a file's name, and a cause such as "Permission denied". */
    g_set_error(error, STATE_FILE_ERROR, STATE_FILE_ERROR_FAILED, _("Cannot read “%s”: %s"), name,
                cause);
}

static gboolean fail_to_write(const char *path, const char *cause, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    /* Translators: a file's name, and a cause such as "No space left on device". */
    g_set_error(error, STATE_FILE_ERROR, STATE_FILE_ERROR_FAILED, _("Cannot save “%s”: %s"), name,
                cause);
    return FALSE;
}

void state_file_set_aside(const char *path, GError **error)
{
    g_autofree char *aside = g_strconcat(path, ".damaged", NULL);
    for (int n = 2; g_file_test(aside, G_FILE_TEST_EXISTS); n++) {
        g_free(aside);
        aside = g_strdup_printf("%s.damaged-%d", path, n);
    }
    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *aside_name = g_filename_display_basename(aside);
    if (g_rename(path, aside) != 0) {
        g_set_error(error, STATE_FILE_ERROR, STATE_FILE_ERROR_FAILED,
                    _("“%s” is damaged and cannot be moved aside: %s"), name, g_strerror(errno));
        return;
    }
    g_set_error(error, STATE_FILE_ERROR, STATE_FILE_ERROR_DAMAGED,
                _("“%s” is damaged. It has been kept as “%s”."), name, aside_name);
}

/* Good text that runs into a NUL, as after a crash. Saving that as UTF-8 would mend nothing. */
static gboolean breaks_off(GBytes *bytes)
{
    const char *start = g_bytes_get_data(bytes, NULL), *end = NULL;
    return !g_utf8_validate_len(start, g_bytes_get_size(bytes), &end) && !*end && end > start + 3;
}

/* NULL with no error for a damaged file. */
static char *read_text(const char *path, const StateFormat *format, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) bytes =
        (format->read ? format->read : file_read)(path, STATE_FILE_MAX_BYTES, &cause);
    char *text =
        bytes ? text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &cause) : NULL;
    if (!text && (bytes ? format->typed && !breaks_off(bytes) : cause->code != G_FILE_ERROR_INVAL))
        fail_to_read(path, cause->message, error);
    return text;
}

static gboolean is_missing(const char *path)
{
    return g_access(path, F_OK) != 0 && errno == ENOENT;
}

char *state_file_read_text(const char *path, GError **error)
{
    GError *cause = NULL;
    gboolean is_absent = is_missing(path) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    char *text = is_absent ? g_strdup("") : read_text(path, &(StateFormat){.typed = TRUE}, &cause);
    if (cause)
        g_propagate_error(error, cause);
    else if (!text)
        state_file_set_aside(path, error);
    return text;
}

gboolean state_file_check_version(const char *path, int found, int known, GError **error)
{
    if (found <= known)
        return TRUE;
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, STATE_FILE_ERROR, STATE_FILE_ERROR_NEWER,
                _("“%s” is from a newer version of Parlour, and is left as it is."), name);
    return FALSE;
}

/* Touches nothing. NULL with no error for a damaged file. */
static GKeyFile *load(const char *path, const StateFormat *format, GError **error)
{
    if (is_missing(path))
        return g_key_file_new();
    g_autofree char *text = read_text(path, format, error);
    g_autoptr(GKeyFile) file = g_key_file_new();
    gboolean whole =
        text && g_key_file_load_from_data(file, text, (gsize)-1, G_KEY_FILE_NONE, NULL);
    /* A file in a later syntax may yet show its version. */
    int version = state_file_get_version(file);
    if (!state_file_check_version(path, version, format->version, error))
        return NULL;
    if (!whole || version <= 0)
        return NULL;
    for (; format->migrate && version < format->version; version++)
        format->migrate(file, version);
    return g_steal_pointer(&file);
}

static GKeyFile *load_or_set_aside(const char *path, const StateFormat *format, GError **error)
{
    GError *cause = NULL;
    GKeyFile *file = load(path, format, &cause);
    if (cause)
        g_propagate_error(error, cause);
    else if (!file)
        state_file_set_aside(path, error);
    return file;
}

static gboolean read_file(const char *path, const StateFormat *format, void *result,
                          gboolean if_missing, GError **error)
{
    g_autoptr(GKeyFile) file = load_or_set_aside(path, format, error);
    if (!file || state_file_get_version(file) == 0)
        return file && if_missing;
    if (format->parse(file, result))
        return TRUE;
    state_file_set_aside(path, error);
    return FALSE;
}

gboolean state_file_read(const char *path, const StateFormat *format, void *result, GError **error)
{
    return read_file(path, format, result, FALSE, error);
}

gboolean state_file_read_statistics(const char *path, const StateFormat *format, void *result,
                                    GError **error)
{
    return read_file(path, format, result, TRUE, error);
}

gboolean state_file_peek(const char *path, const StateFormat *format, void *result)
{
    g_autoptr(GKeyFile) file = load(path, format, NULL);
    return file && state_file_get_version(file) > 0 && format->parse(file, result);
}

StateLock state_file_lock(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int tries = 0; lock >= 0 && tries < 200 && flock(lock, LOCK_EX | LOCK_NB) != 0; tries++)
        g_usleep(5 * G_TIME_SPAN_MILLISECOND);
    return lock;
}

void state_file_unlock(StateLock lock)
{
    close(lock);
}

gboolean state_file_update(const char *path, const StateFormat *format,
                           gboolean (*change)(GKeyFile *file, void *data), void *data,
                           GError **error)
{
    g_auto(StateLock) lock = state_file_lock(path);
    GError *problem = NULL;
    g_autoptr(GKeyFile) file = load_or_set_aside(path, format, &problem);
    if (file && !change(file, data))
        state_file_set_aside(path, &problem);
    if (!problem)
        return state_file_save(path, format->version, file, error);
    g_autoptr(GKeyFile) fresh = g_key_file_new();
    if (problem->code == STATE_FILE_ERROR_DAMAGED && change(fresh, data))
        state_file_save(path, format->version, fresh, NULL);
    g_propagate_error(error, problem);
    return FALSE;
}

/* Whether nothing would be lost with what is at `path` now. */
static gboolean make_way(const char *path, int version, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GKeyFile) present =
        load_or_set_aside(path, &(StateFormat){.version = version}, &cause);
    if (present || g_error_matches(cause, STATE_FILE_ERROR, STATE_FILE_ERROR_DAMAGED))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

static gboolean make_folder(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, 0700) == 0 || fail_to_write(path, g_strerror(errno), error);
}

gboolean state_file_write_bytes(const char *path, GBytes *bytes, GError **error)
{
    /* A symbolic link, as into a folder of dotfiles, stays one. */
    g_autofree char *target = realpath(path, NULL);
    g_autoptr(GError) cause = NULL;
    return make_folder(path, error) &&
           (g_file_set_contents_full(target ? target : path, g_bytes_get_data(bytes, NULL),
                                     (gssize)g_bytes_get_size(bytes),
                                     G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                     0600, &cause) ||
            fail_to_write(path, cause->message, error));
}

gboolean state_file_write_text(const char *path, const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return state_file_write_bytes(path, bytes, error);
}

char *state_file_to_text(int version, GKeyFile *file)
{
    g_key_file_set_integer(file, GROUP, VERSION_KEY, version);
    return g_key_file_to_data(file, NULL, NULL);
}

gboolean state_file_save(const char *path, int version, GKeyFile *file, GError **error)
{
    g_autofree char *text = state_file_to_text(version, file);
    return make_folder(path, error) && make_way(path, version, error) &&
           state_file_write_text(path, text, error);
}

gboolean state_file_remove(const char *path, int version, GError **error)
{
    if (!make_way(path, version, error))
        return FALSE;
    return g_unlink(path) == 0 || errno == ENOENT || fail_to_write(path, g_strerror(errno), error);
}
