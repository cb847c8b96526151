#include "base/state-file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#include "base/text.h"

#define GROUP "parlour"
#define VERSION_KEY "version"
#define MAX_BYTES (16 << 20)

G_DEFINE_QUARK(state_file_error, state_file_error)

static char *last_damage;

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
    char *damage =
        g_strdup_printf(_("“%s” is damaged. It has been kept as “%s”."), name, aside_name);
    g_set_error_literal(error, STATE_FILE_ERROR, STATE_FILE_ERROR_DAMAGED, damage);
    g_free(g_atomic_pointer_exchange(&last_damage, damage));
}

char *state_file_take_damage(void)
{
    return g_atomic_pointer_exchange(&last_damage, NULL);
}

/* In the groups that people edit by hand, letter case does not count. */
static char *tidy(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    gboolean is_typed = FALSE;
    for (char **line = lines; *line; line++) {
        if (*g_strchug(*line) == '[')
            is_typed = g_ascii_strcasecmp(g_strchomp(*line), "[" GROUP "]") == 0 ||
                       g_ascii_strcasecmp(*line, "[" STATE_FILE_TYPED_GROUP "]") == 0;
        if (!is_typed || **line == '#')
            continue;
        for (char *at = *line; *at && *at != '='; at++)
            *at = g_ascii_tolower(*at);
    }
    return g_strjoinv("\n", lines);
}

/* Returns the version, which a file in a later syntax may yet show, or 0. */
static int parse(const char *bytes, gsize size, GKeyFile **file)
{
    g_autofree char *text = text_decode(bytes, size, NULL);
    g_autofree char *tidied = tidy(text ? text : "");
    *file = g_key_file_new();
    gboolean whole =
        g_key_file_load_from_data(*file, tidied, (gsize)-1, G_KEY_FILE_KEEP_COMMENTS, NULL);
    int version = state_file_get_version(*file);
    if (!whole || version <= 0)
        g_clear_pointer(file, g_key_file_unref);
    return version;
}

GKeyFile *state_file_load(const char *path, int version, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        if (errno == ENOENT)
            return g_key_file_new();
        fail_to_read(path, g_strerror(errno), error);
        return NULL;
    }

    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_autoptr(GError) cause = NULL;
    gboolean plausible = S_ISREG(status.st_mode) && status.st_size <= MAX_BYTES;
    if (plausible && !g_file_get_contents(path, &bytes, &size, &cause)) {
        fail_to_read(path, cause->message, error);
        return NULL;
    }

    g_autoptr(GKeyFile) file = NULL;
    if (plausible && parse(bytes, size, &file) > version) {
        g_autofree char *name = g_filename_display_name(path);
        g_set_error(error, STATE_FILE_ERROR, STATE_FILE_ERROR_NEWER,
                    _("“%s” is from a newer version of Parlour, and is left as it is."), name);
        return NULL;
    }
    if (!file)
        state_file_set_aside(path, error);
    return g_steal_pointer(&file);
}

/* Whether nothing would be lost with what is at `path` now. */
static gboolean make_way(const char *path, int version, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GKeyFile) present = state_file_load(path, version, &cause);
    if (present || g_error_matches(cause, STATE_FILE_ERROR, STATE_FILE_ERROR_DAMAGED))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

gboolean state_file_save(const char *path, int version, GKeyFile *file, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return fail_to_write(path, g_strerror(errno), error);
    if (!make_way(path, version, error))
        return FALSE;

    g_key_file_set_integer(file, GROUP, VERSION_KEY, version);
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    /* A symbolic link, as into a folder of dotfiles, stays one. */
    g_autofree char *target = realpath(path, NULL);
    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents_full(target ? target : path, text, -1,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  0600, &cause))
        return fail_to_write(path, cause->message, error);
    return TRUE;
}

gboolean state_file_remove(const char *path, int version, GError **error)
{
    if (!make_way(path, version, error))
        return FALSE;
    return g_unlink(path) == 0 || errno == ENOENT || fail_to_write(path, g_strerror(errno), error);
}
