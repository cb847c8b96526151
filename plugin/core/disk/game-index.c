/* The file is a log of IndexEntry, in which the last for a game counts. It is never flushed: after
 * a power cut a game may wake late, but its own file and the next check still find it. */
#include "plugin/core/disk/game-index.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "plugin/core/disk/game-index-log.h"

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

void game_index_take(GameIndex *index, const IndexEntry *entry)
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
void game_index_follow_file(GameIndex *index)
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
        game_index_take(index, &entry);
        index->read += sizeof entry;
    }
    (void)fclose(file);
}

void game_index_put(GameIndex *index, const IndexEntry *entry)
{
    game_index_follow_file(index);
    const IndexEntry *known = g_hash_table_lookup(index->entries, entry->name.id);
    if (known ? memcmp((const char *)known, (const char *)entry, sizeof *entry) == 0
              : entry->is_gone)
        return;
    game_index_take(index, entry);
    int file = g_open(index->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    /* Part of an entry would put all later ones out of step. */
    if (file >= 0 && write(file, entry, sizeof *entry) != sizeof *entry)
        g_unlink(index->path);
    if (file >= 0)
        close(file);
}

GArray *game_index_find(GameIndex *index, IndexTest test, const void *data)
{
    game_index_follow_file(index);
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
    game_index_follow_file(index);
    gint64 earliest = INDEX_NEVER;
    g_hash_table_foreach(index->entries, note_due, &earliest);
    return earliest;
}
