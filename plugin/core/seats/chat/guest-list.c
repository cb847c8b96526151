#include "plugin/core/seats/chat/guest-list.h"

#include <glib/gstdio.h>

#include "base/state-file.h"
#include "plugin/core/seats/chat/dialogue/words.h"

#define VERSION 1
#define GROUP "Guest"

typedef struct {
    char *id;
    char *filed_under;
    gboolean has_started;
} Entry;

static char *subfolder_of(const char *account, const char *name)
{
    g_autofree char *which = duel_folder_path(account, DUELS_OPEN);
    g_autofree char *parent = g_path_get_dirname(which);
    return g_build_filename(parent, name, NULL);
}

static char *folder_of(const char *account)
{
    return subfolder_of(account, "guests");
}

static char *path_of(const GuestKey *key)
{
    g_autofree char *folder = folder_of(key->account);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key->guest, -1);
    return g_strdup_printf("%s/%.*s%s.ini", folder, DUEL_NAME_KEY_DIGITS, digest,
                           key->in_public ? "-public" : "");
}

gboolean guest_list_note(const GuestKey *key, const DuelName *duel, gboolean has_started,
                         GError **error)
{
    g_autofree char *path = path_of(key);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, GROUP, "duel", duel->id);
    g_key_file_set_string(file, GROUP, "filed-under", duel->peer_key);
    g_key_file_set_boolean(file, GROUP, "started", has_started);
    return state_file_save(path, VERSION, file, error);
}

void guest_list_forget(const GuestKey *key)
{
    g_autofree char *path = path_of(key);
    state_file_remove(path, VERSION, NULL);
}

static void entry_clear(Entry *entry)
{
    g_free(entry->id);
    g_free(entry->filed_under);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Entry, entry_clear)

static gboolean parse(GKeyFile *file, void *result)
{
    Entry *entry = result;
    entry->id = g_key_file_get_string(file, GROUP, "duel", NULL);
    entry->filed_under = entry->id ? g_key_file_get_string(file, GROUP, "filed-under", NULL) : NULL;
    entry->has_started = g_key_file_get_boolean(file, GROUP, "started", NULL);
    return entry->id != NULL;
}

static const StateFormat format = {.version = VERSION, .parse = parse};

GuestStanding guest_list_find(const GuestKey *key, DuelName *duel)
{
    g_autofree char *path = path_of(key);
    g_auto(Entry) entry = {0};
    if (!state_file_peek(path, &format, &entry))
        return GUEST_UNKNOWN;
    *duel = duel_name(key->guest, entry.id);
    if (entry.filed_under)
        g_strlcpy(duel->peer_key, entry.filed_under, sizeof duel->peer_key);
    g_autofree char *open = duel_file_path_of(key->account, DUELS_OPEN, duel);
    if (!duel_name_is_valid(duel))
        return GUEST_UNKNOWN;
    if (!g_file_test(open, G_FILE_TEST_EXISTS))
        return GUEST_FORMER;
    return entry.has_started ? GUEST_PLAYING : GUEST_INVITED;
}

gboolean guest_list_may_play(const GuestKey *key)
{
    DuelName duel;
    GuestStanding standing = guest_list_find(key, &duel);
    if (standing != GUEST_FORMER)
        return standing != GUEST_UNKNOWN;
    g_autofree char *path = duel_file_path_of(key->account, DUELS_SETTLED, &duel);
    gint64 oldest = (g_get_real_time() - GUEST_REMATCH_DAYS * G_TIME_SPAN_DAY) / G_TIME_SPAN_SECOND;
    GStatBuf status;
    return g_stat(path, &status) == 0 && status.st_mtime > oldest;
}

gboolean guest_list_wants(const GuestKey *key, const char *text)
{
    DuelName duel;
    return guest_list_may_play(key) ||
           (guest_list_find(key, &duel) != GUEST_UNKNOWN && text && guest_words_may_ask(text));
}

gboolean guest_list_awaits_any(const char *account)
{
    g_autoptr(GArray) open = duel_folder_list(account, DUELS_OPEN);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < open->len; i++)
        g_hash_table_add(ids, g_array_index(open, DuelName, i).id);
    g_autofree char *folder = folder_of(account);
    g_autoptr(GDir) guests = open->len > 0 ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; guests && (name = g_dir_read_name(guests));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_auto(Entry) entry = {0};
        if (state_file_peek(path, &format, &entry) && g_hash_table_contains(ids, entry.id))
            return TRUE;
    }
    return FALSE;
}

static char *stop_path_of(const char *account, const char *guest)
{
    g_autofree char *folder = subfolder_of(account, "stopped");
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, guest, -1);
    return g_strdup_printf("%s/%.*s.ini", folder, DUEL_NAME_KEY_DIGITS, digest);
}

gboolean guest_list_set_stopped(const char *account, const char *guest, gboolean has_stopped)
{
    g_autofree char *path = stop_path_of(account, guest);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (has_stopped == guest_list_has_stopped(account, guest))
        return TRUE;
    return has_stopped ? state_file_save(path, VERSION, file, NULL)
                       : state_file_remove(path, VERSION, NULL);
}

gboolean guest_list_has_stopped(const char *account, const char *guest)
{
    g_autofree char *path = stop_path_of(account, guest);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}
