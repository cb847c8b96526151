#include "plugin/core/disk/respelling.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/file.h"
#include "base/jid.h"
#include "base/state-file.h"
#include "plugin/core/disk/store.h"

static gboolean is_spelling_of(const char *stored, const char *account)
{
    g_autofree char *prepared = jid_bare(stored);
    g_autofree char *bare = jid_bare(account);
    g_autofree char *lower = g_utf8_strdown(bare, -1);
    return g_str_equal(prepared, bare) || g_str_equal(stored, lower);
}

static gboolean is_ascii(GBytes *bytes)
{
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    for (gsize i = 0; i < size; i++) {
        if (data[i] & 0x80)
            return FALSE;
    }
    return TRUE;
}

/* A file that cannot be read stays, for the store to report. */
static void move_duel(const char *path, const char *account)
{
    g_autoptr(GBytes) bytes = file_read(path, STATE_FILE_MAX_BYTES, NULL);
    if (!bytes || is_ascii(bytes))
        return;
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_load_from_bytes(file, bytes, G_KEY_FILE_NONE, NULL);
    g_autofree char *owner = g_key_file_get_string(file, MATCH_GROUP, MATCH_KEY_ACCOUNT, NULL);
    g_autofree char *peer = g_key_file_get_string(file, MATCH_GROUP, MATCH_KEY_COUNTERPART, NULL);
    if (!owner || !peer || (g_str_is_ascii(owner) && g_str_is_ascii(peer)) ||
        !is_spelling_of(owner, account))
        return;
    g_autofree char *id = g_strndup(strrchr(path, '-') + 1, DUEL_NAME_ID_DIGITS);
    g_autofree char *folder = duel_folder_path(account, DUELS_OPEN);
    g_autofree char *wanted = duel_file_path(account, DUELS_OPEN, peer, id);
    if (!duel_file_exists(account, peer, id) && g_mkdir_with_parents(folder, 0700) == 0)
        g_rename(path, wanted);
}

void respelling_move_duels(const char *account)
{
    /* This comes before an account's first index. */
    g_autofree char *index = duel_index_path(account);
    if (g_file_test(index, G_FILE_TEST_EXISTS))
        return;
    g_autoptr(GPtrArray) paths = duel_files_of_all_accounts();
    for (guint i = 0; i < paths->len; i++)
        move_duel(paths->pdata[i], account);
}
