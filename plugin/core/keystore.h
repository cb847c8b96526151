/* Versioned key files for autosaves, statistics and settings, written atomically, durably and
 * for the owner alone. The version is the key `version` in the group [parlour]. Every error's
 * message is a sentence for the player that names the file. */
#pragma once

#include <glib.h>

/* The keys of this group are read in lower case, however they were typed. */
#define KEYSTORE_TYPED_GROUP "settings"

#define KEYSTORE_ERROR (keystore_error_quark())
GQuark keystore_error_quark(void);

typedef enum {
    KEYSTORE_ERROR_DAMAGED, /* it has been moved aside, so saving may go on */
    KEYSTORE_ERROR_NEWER,   /* it is left alone: saving and removing fail likewise */
    KEYSTORE_ERROR_FAILED,
} KeystoreError;

/* Where the file called `name` ("mastermind-autosave.ini") belongs, in the XDG data folder. */
char *keystore_path(const char *name);

/* `version` is the newest that the caller knows. A missing file gives a key file with no groups.
 * NULL on error. */
GKeyFile *keystore_load(const char *path, int version, GError **error);
/* The version that it was saved with, or 0 if the file was missing. */
int keystore_get_version(GKeyFile *file);

gboolean keystore_save(const char *path, int version, GKeyFile *file, GError **error);
/* A missing file is no error. */
gboolean keystore_remove(const char *path, int version, GError **error);

/* For a file that loaded but whose values make no sense: moves it aside, and sets `error`. */
void keystore_set_aside(const char *path, GError **error);
/* The sentence about the file last set aside, given out once; or NULL. It is for telling the
 * player on behalf of code that has no window to do so in. */
char *keystore_take_damage(void);
