/* Makes the index from the games' files. The bridge, which only reads it, does without this. */
#include <string.h>

#include "plugin/core/disk/game-index-log.h"
#include "plugin/core/disk/store.h"
#include "protocol/duel/duel.h"

#define SPARE_ENTRIES 256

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

/* The only time that a file tells without being loaded. A game that is over has work left anyway.
 */
static gint64 lapse_time(GKeyFile *file)
{
    if (!file || !g_key_file_get_boolean(file, "Duel", "local", NULL) ||
        g_key_file_get_integer(file, "Duel", "stage", NULL) != STAGE_STARTED)
        return INDEX_NEVER;
    gint64 moved_at = g_key_file_get_int64(file, "Duel", "progress-at", NULL);
    return CLAMP(moved_at, 0, INDEX_NEVER / 2) + DUEL_LAPSE_TIME;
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
    game_index_follow_file(index);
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
        found.due_at = lapse_time(file);
        game_index_take(index, &found);
        has_changed = TRUE;
    }
    if (has_changed || g_hash_table_size(known) > 0 ||
        index->read / sizeof(IndexEntry) > 2 * names->len + SPARE_ENTRIES)
        rewrite(index);
}
