/* Versioned key files for autosaves, statistics and settings, written atomically, durably and
 * for the owner alone. The version is the key `version` in the group [parlour]. Every error's
 * message is a sentence for the player that names the file. */
#pragma once

#include <glib.h>

#define STATE_FILE_MAX_BYTES (16 << 20)

#define STATE_FILE_ERROR (state_file_error_quark())
GQuark state_file_error_quark(void);

typedef enum {
    STATE_FILE_ERROR_DAMAGED, /* it has been moved aside, so saving may go on */
    STATE_FILE_ERROR_NEWER,   /* it is left alone: saving and removing fail likewise */
    STATE_FILE_ERROR_FAILED,
} StateFileError;

/* Where the file called `name` ("mastermind-autosave.ini") belongs, in the XDG data folder. */
char *state_file_path(const char *name);

typedef struct {
    int version; /* the newest, and the one that is written */
    /* FALSE if the values make no sense. It is given the newest version only. */
    gboolean (*parse)(GKeyFile *file, void *result);
    /* Rewrites a file of version `from` as the next one. Optional: a new key with a default needs
     * neither this nor a new version. */
    void (*migrate)(GKeyFile *file, int from);
    /* People edit it, so what is not UTF-8 is no sign of damage: it is refused and left alone. */
    gboolean typed;
    /* Optional: takes the place of file_read(), for a file that holds more than its text. */
    GBytes *(*read)(const char *path, gsize limit, GError **error);
} StateFormat;

/* Loads, migrates and parses it, and sets it aside if it is damaged. FALSE with no error if it is
 * missing. */
gboolean state_file_read(const char *path, const StateFormat *format, void *result, GError **error);
/* The same for a look only: a damaged file stays, to be reported when it is read. */
gboolean state_file_peek(const char *path, const StateFormat *format, void *result);
/* For statistics, where a missing file is no failure: it leaves `result` as it was. */
gboolean state_file_read_statistics(const char *path, const StateFormat *format, void *result,
                                    GError **error);
/* Lets `change` edit the file, and saves that. If `change` finds that the values
 * make no sense, the file is set aside, `change` is given an empty one, and the error tells so. */
gboolean state_file_update(const char *path, const StateFormat *format,
                           gboolean (*change)(GKeyFile *file, void *data), void *data,
                           GError **error);

/* The version that it was saved with, or 0 if the file was missing. */
int state_file_get_version(GKeyFile *file);

gboolean state_file_save(const char *path, int version, GKeyFile *file, GError **error);
/* The two halves of that, for a file which the caller has read and holds against all others. */
char *state_file_to_text(int version, GKeyFile *file);
gboolean state_file_write_bytes(const char *path, GBytes *bytes, GError **error);
/* A missing file is no error. */
gboolean state_file_remove(const char *path, int version, GError **error);

/* For a file that people type, in a syntax of the caller's. A missing file gives "", but a
 * symbolic link that leads nowhere is an error. */
char *state_file_read_text(const char *path, GError **error);
gboolean state_file_write_text(const char *path, const char *text, GError **error);
/* Fails if `found`, the version in the file, is newer than `known`. */
gboolean state_file_check_version(const char *path, int found, int known, GError **error);

/* For a file that loaded but whose values make no sense: moves it aside, and sets `error`. */
void state_file_set_aside(const char *path, GError **error);

/* Held from reading a file to saving it, it keeps two processes from undoing each other's change.
 * It never waits long for a frozen one. */
typedef int StateLock;
StateLock state_file_lock(const char *path);
void state_file_unlock(StateLock lock);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(StateLock, state_file_unlock, -1)
