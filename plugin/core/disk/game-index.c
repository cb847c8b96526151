/* The file is a log of IndexEntry, in which the last for a game counts. It is never flushed: after
 * a power cut a game may wake late, but its own file and the next check still find it. */
#include "plugin/core/disk/game-index.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "plugin/core/disk/store.h"

#define SPARE_ENTRIES 256

struct GameIndex {
    char *account;
    char *path;
    GHashTable *entries; /* by id */
    ino_t inode;
    gsize read; /* bytes of that file */
};

GameIndex *game_index_new(const char *account)
{
    GameIndex *index = g_new(GameIndex, 1);
    *index = (GameIndex){
        .account = g_strdup(account),
        .path = duel_index_path(account),
        .entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
    };
    return index;
}

void game_index_free(GameIndex *index)
{
    g_hash_table_unref(index->entries);
    g_free(index->account);
    g_free(index->path);
    g_free(index);
}

static void take(GameIndex *index, const IndexEntry *entry)
{
    if (!duel_name_is_valid(&entry->name))
        return;
    if (entry->is_gone) {
        g_hash_table_remove(index->entries, entry->name.id);
        return;
    }
    IndexEntry *kept = g_memdup2(entry, sizeof *entry);
    g_hash_table_replace(index->entries, kept->name.id, kept);
}

/* What this or another process has added since the last look. */
static void follow_file(GameIndex *index)
{
    GStatBuf status;
    if (g_stat(index->path, &status) != 0 ||
        (status.st_ino == index->inode && (gsize)status.st_size == index->read))
        return;
    if (status.st_ino != index->inode || (gsize)status.st_size < index->read)
        index->read = 0;
    index->inode = status.st_ino;
    FILE *file = g_fopen(index->path, "re");
    if (!file)
        return;
    gboolean is_placed = fseeko(file, (off_t)index->read, SEEK_SET) == 0;
    for (IndexEntry entry; is_placed && fread(&entry, sizeof entry, 1, file) == 1;) {
        take(index, &entry);
        index->read += sizeof entry;
    }
    (void)fclose(file);
}

void game_index_put(GameIndex *index, const IndexEntry *entry)
{
    follow_file(index);
    const IndexEntry *known = g_hash_table_lookup(index->entries, entry->name.id);
    if (known ? memcmp((const char *)known, (const char *)entry, sizeof *entry) == 0
              : entry->is_gone)
        return;
    take(index, entry);
    int file = g_open(index->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    /* Part of an entry would put all later ones out of step. */
    if (file >= 0 && write(file, entry, sizeof *entry) != sizeof *entry)
        g_unlink(index->path);
    if (file >= 0)
        close(file);
}

guint64 game_index_key(const char *guest, gboolean in_public)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, guest, -1);
    digest[15] = '\0';
    return (g_ascii_strtoull(digest, NULL, 16) << 2) + (in_public ? 2 : 1);
}

guint64 game_index_loan_key(const char *borrower)
{
    /* No address begins with a slash. */
    g_autofree char *name = g_strconcat("/lent/", borrower, NULL);
    return game_index_key(name, FALSE);
}

static void note_lent_seat(IndexEntry *entry, GKeyFile *file)
{
    g_autofree char *guest = g_key_file_get_string(file, MATCH_GROUP, MATCH_KEY_GUEST, NULL);
    g_autofree char *borrower = g_key_file_get_string(file, MATCH_GROUP, MATCH_KEY_BORROWER, NULL);
    if (guest)
        entry->guests[1] = game_index_key(guest, FALSE);
    if (borrower) {
        entry->guests[0] = game_index_loan_key(NULL);
        entry->guests[1] = game_index_loan_key(borrower);
    }
}

IndexEntry game_index_entry_of(const DuelName *name, GKeyFile *file)
{
    static const char *const groups[] = {OWN_SEAT_GROUP, PEER_SEAT_GROUP};
    IndexEntry entry;
    memset(&entry, 0, sizeof entry);
    entry.name = *name;
    entry.due_at = INDEX_NEVER;
    entry.is_pending =
        !file || !(g_key_file_get_boolean(file, MATCH_GROUP, MATCH_KEY_PARKED, NULL) ||
                   g_key_file_get_boolean(file, MATCH_GROUP, MATCH_KEY_IDLE, NULL));
    for (gsize i = 0; file && i < G_N_ELEMENTS(groups); i++) {
        g_autofree char *guest = g_key_file_get_string(file, groups[i], SEAT_KEY_GUEST, NULL);
        if (guest)
            entry.guests[i] = game_index_key(
                guest, g_key_file_get_boolean(file, groups[i], SEAT_KEY_IN_PUBLIC, NULL));
    }
    if (file)
        note_lent_seat(&entry, file);
    return entry;
}

static void append_entry(void *id, void *entry, void *bytes)
{
    g_byte_array_append(bytes, entry, sizeof(IndexEntry));
}

static void rewrite(GameIndex *index)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_hash_table_foreach(index->entries, append_entry, bytes);
    g_file_set_contents_full(index->path, (const char *)bytes->data, bytes->len,
                             G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
    index->inode = 0;
}

void game_index_check(GameIndex *index)
{
    follow_file(index);
    g_autoptr(GArray) names = duel_folder_list(index->account, DUELS_OPEN);
    g_autoptr(GHashTable) known = g_steal_pointer(&index->entries);
    index->entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    gboolean has_changed = FALSE;
    for (guint i = 0; i < names->len; i++) {
        const DuelName *name = &g_array_index(names, DuelName, i);
        IndexEntry *entry = NULL;
        if (g_hash_table_steal_extended(known, name->id, NULL, (void **)&entry)) {
            entry->name = *name;
            g_hash_table_replace(index->entries, entry->name.id, entry);
            continue;
        }
        g_autofree char *path = duel_file_path_of(index->account, DUELS_OPEN, name);
        /* One that cannot be read is pending, so that loading it says why. */
        g_autoptr(GKeyFile) file = store_glance(path);
        IndexEntry found = game_index_entry_of(name, file);
        take(index, &found);
        has_changed = TRUE;
    }
    if (has_changed || g_hash_table_size(known) > 0 ||
        index->read / sizeof(IndexEntry) > 2 * names->len + SPARE_ENTRIES)
        rewrite(index);
}

GArray *game_index_find(GameIndex *index, IndexTest test, const void *data)
{
    follow_file(index);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(IndexEntry));
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, index->entries);
    for (void *entry; g_hash_table_iter_next(&iter, NULL, &entry);) {
        if (test(entry, data))
            g_array_append_vals(found, entry, 1);
    }
    return found;
}

static void note_due(void *id, void *entry, void *earliest)
{
    *(gint64 *)earliest = MIN(*(gint64 *)earliest, ((const IndexEntry *)entry)->due_at);
}

gint64 game_index_next_due(GameIndex *index)
{
    follow_file(index);
    gint64 earliest = INDEX_NEVER;
    g_hash_table_foreach(index->entries, note_due, &earliest);
    return earliest;
}
