#include "plugin/core/disk/store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/jid.h"
#include "base/state-file.h"
#include "plugin/core/disk/slot-file.h"

#define SEAL_GROUP "parlour"
#define SEAL_KEY "checksum"
/* 15 hex digits of the id make a positive file offset. */
#define LOCK_DIGITS 15

struct Store {
    int lock;
    char *paths[2]; /* by DuelFolder */
    DuelFolder which;
    char *text;      /* as last written, or NULL */
    SlotFile *slots; /* from the second write on, while the duel is open */
};

static gboolean fail(GError **error, int number, const char *path)
{
    g_autofree char *shown = g_filename_display_name(path);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(number),
                _("The duel cannot be saved in %s: %s"), shown, g_strerror(number));
    return FALSE;
}

static gboolean make_folder_of(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, 0700) == 0 || fail(error, errno, folder);
}

/* Each duel is one byte of one empty file, so that locks leave nothing behind and end with their
 * process, however it ends. */
static gboolean take_lock(Store *store, const char *account, const char *id, GError **error)
{
    g_autofree char *which = duel_folder_path(account, DUELS_OPEN);
    g_autofree char *folder = g_path_get_dirname(which);
    g_autofree char *path = g_build_filename(folder, "lock", NULL);
    g_autofree char *digits = g_strndup(id, LOCK_DIGITS);
    if (!make_folder_of(path, error))
        return FALSE;
    struct flock range = {
        .l_type = F_WRLCK,
        .l_whence = SEEK_SET,
        .l_start = g_ascii_strtoll(digits, NULL, 16),
        .l_len = 1,
    };
    store->lock = g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    return (store->lock >= 0 && fcntl(store->lock, F_OFD_SETLK, &range) == 0) ||
           fail(error, errno, path);
}

Store *store_open(const char *account, const DuelName *kept, GError **error)
{
    g_autoptr(Store) store = g_new0(Store, 1);
    store->lock = -1;
    store->paths[DUELS_OPEN] = duel_file_path_of(account, DUELS_OPEN, kept);
    store->paths[DUELS_SETTLED] = duel_file_path_of(account, DUELS_SETTLED, kept);
    if (!take_lock(store, account, kept->id, error))
        return NULL;
    gboolean is_settled = g_file_test(store->paths[DUELS_SETTLED], G_FILE_TEST_EXISTS);
    store->which = is_settled ? DUELS_SETTLED : DUELS_OPEN;
    return g_steal_pointer(&store);
}

Store *store_create(const char *account, const char *peer, const char *id, GError **error)
{
    DuelName kept = duel_name(peer, id);
    g_autoptr(Store) store = store_open(account, &kept, error);
    if (store && duel_file_exists(account, peer, id)) {
        fail(error, EAGAIN, store->paths[store->which]);
        return NULL;
    }
    return g_steal_pointer(&store);
}

void store_close(Store *store)
{
    /* At rest it is a small, plain file. Should that fail, the slots hold the same. */
    if (store->slots)
        state_file_write_text(store->paths[store->which], store->text, NULL);
    g_clear_pointer(&store->slots, slot_file_free);
    g_free(store->text);
    if (store->lock >= 0)
        close(store->lock);
    g_free(store->paths[DUELS_OPEN]);
    g_free(store->paths[DUELS_SETTLED]);
    g_free(store);
}

/* One changed digit could make us release a link for a second cell, so the file is sealed. */
static char *checksum(GKeyFile *file)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++) {
        g_auto(GStrv) keys = g_key_file_get_keys(file, *group, NULL, NULL);
        for (char **key = keys; *key && !g_str_equal(*group, SEAL_GROUP); key++) {
            g_autofree char *value = g_key_file_get_value(file, *group, *key, NULL);
            g_autofree char *line = g_strconcat(*group, "/", *key, "=", value, "\n", NULL);
            g_checksum_update(sum, (const guchar *)line, -1);
        }
    }
    return g_strdup(g_checksum_get_string(sum));
}

static void rename_key(GKeyFile *file, const char *group, const char *old, const char *new)
{
    g_autofree char *value = g_key_file_get_value(file, group, old, NULL);
    if (value)
        g_key_file_set_value(file, group, new, value);
    g_key_file_remove_key(file, group, old, NULL);
}

static void seal(GKeyFile *file)
{
    g_autofree char *sum = checksum(file);
    g_key_file_set_value(file, SEAL_GROUP, SEAL_KEY, sum);
}

static gboolean is_sealed(GKeyFile *file)
{
    g_autofree char *found = g_key_file_get_value(file, SEAL_GROUP, SEAL_KEY, NULL);
    g_autofree char *wanted = checksum(file);
    return g_strcmp0(found, wanted) == 0;
}

static void respell(GKeyFile *file, const char *key)
{
    g_autofree char *stored = g_key_file_get_string(file, MATCH_GROUP, key, NULL);
    g_autofree char *prepared = stored ? jid_normalise(stored) : NULL;
    if (prepared)
        g_key_file_set_string(file, MATCH_GROUP, key, prepared);
}

static void copy_group(GKeyFile *file, const char *from, const char *to)
{
    g_auto(GStrv) keys = g_key_file_get_keys(file, from, NULL, NULL);
    for (char **key = keys; key && *key; key++) {
        g_autofree char *value = g_key_file_get_value(file, from, *key, NULL);
        g_key_file_set_value(file, to, *key, value);
    }
}

static void seat_guest(GKeyFile *file, const char *group, char *address, gboolean in_public)
{
    g_autofree char *guest = address ? address : store_file_peer(file);
    copy_group(file, "Dialogue", group);
    g_key_file_set_string(file, group, SEAT_KEY_KIND, "chat");
    g_key_file_set_string(file, group, SEAT_KEY_GUEST, guest ? guest : "");
    g_key_file_set_boolean(file, group, SEAT_KEY_IN_PUBLIC, in_public);
}

/* Version 2 had a size in place of a field's name, and a count of guests in place of seats. The one
 * who opened a table was always player A. */
static void give_seats(GKeyFile *file)
{
    int guests = g_key_file_get_integer(file, "Duel", "guests", NULL);
    if (g_key_file_get_integer(file, "Duel", "columns", NULL) == 10)
        g_key_file_set_string(file, "Duel", "field", "quick");
    g_key_file_set_integer(file, "Duel", "local", guests > 0);
    rename_key(file, "Duel", "guest-secret", "peer-secret");
    if (guests == 1)
        seat_guest(file, PEER_SEAT_GROUP, NULL, FALSE);
    if (guests == 2) {
        seat_guest(file, OWN_SEAT_GROUP,
                   g_key_file_get_string(file, MATCH_GROUP, "a-occupant", NULL), TRUE);
        seat_guest(file, PEER_SEAT_GROUP,
                   g_key_file_get_string(file, MATCH_GROUP, "b-occupant", NULL), TRUE);
    }
    g_key_file_remove_group(file, "Dialogue", NULL);
}

/* The one place that knows older versions. A key that is merely new needs no step here: whoever
 * reads it has a default. */
static void migrate(GKeyFile *file, int from)
{
    if (!is_sealed(file))
        return;
    if (from == 1) {
        rename_key(file, "Duel", "closure", "close-reason");
        respell(file, MATCH_KEY_ACCOUNT);
        respell(file, MATCH_KEY_COUNTERPART);
        respell(file, MATCH_KEY_ADDRESS);
    }
    if (from == 2)
        give_seats(file);
    seal(file);
}

static gboolean parse(GKeyFile *file, void *result)
{
    if (is_sealed(file))
        *(GKeyFile **)result = g_key_file_ref(file);
    return *(GKeyFile **)result != NULL;
}

static const StateFormat format = {
    .version = STORE_VERSION, .parse = parse, .migrate = migrate, .read = slot_file_read};

GKeyFile *store_glance(const char *path)
{
    GKeyFile *file = NULL;
    state_file_peek(path, &format, &file);
    return file;
}

GKeyFile *store_peek(const char *path, GError **error)
{
    GKeyFile *file = NULL;
    if (!state_file_read(path, &format, &file, error) && error && !*error)
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOENT, g_strerror(ENOENT));
    return file;
}

char *store_file_peer(GKeyFile *file)
{
    if (g_key_file_has_key(file, MATCH_GROUP, MATCH_KEY_GUEST, NULL))
        return g_key_file_get_string(file, MATCH_GROUP, MATCH_KEY_GUEST, NULL);
    gboolean is_occupant = g_key_file_get_boolean(file, MATCH_GROUP, MATCH_KEY_IN_ROOM, NULL) &&
                           g_key_file_has_key(file, MATCH_GROUP, MATCH_KEY_ADDRESS, NULL);
    const char *key = is_occupant ? MATCH_KEY_ADDRESS : MATCH_KEY_COUNTERPART;
    return g_key_file_get_string(file, MATCH_GROUP, key, NULL);
}

DuelFolder store_folder(const Store *store)
{
    return store->which;
}

GKeyFile *store_read(Store *store, GError **error)
{
    return store_peek(store->paths[store->which], error);
}

void store_set_aside(Store *store, GError **error)
{
    state_file_set_aside(store->paths[store->which], error);
}

static gboolean write_text(Store *store, const char *text, gboolean may_have_slots, GError **error)
{
    const char *path = store->paths[store->which];
    if (may_have_slots && store->slots && slot_file_write(store->slots, text))
        return TRUE;
    g_clear_pointer(&store->slots, slot_file_free);
    if (!make_folder_of(path, error))
        return FALSE;
    if (!may_have_slots)
        return state_file_write_text(path, text, error);
    store->slots = slot_file_new(path, text, error);
    return store->slots != NULL;
}

gboolean store_write(Store *store, GKeyFile *file, DuelFolder which, GError **error)
{
    seal(file);
    const char *path = store->paths[store->which];
    gboolean is_in_play = store->text && store->which == DUELS_OPEN && which == DUELS_OPEN;
    g_free(store->text);
    store->text = state_file_to_text(STORE_VERSION, file);
    if (!write_text(store, store->text, is_in_play, error))
        return FALSE;
    if (which == store->which)
        return TRUE;
    /* Written first and moved after, so that there is never a second, older copy. */
    if (!make_folder_of(store->paths[which], error))
        return FALSE;
    if (g_rename(path, store->paths[which]) != 0)
        return fail(error, errno, store->paths[which]);
    store->which = which;
    return TRUE;
}
