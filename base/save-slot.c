#include "base/save-slot.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/state-file.h"

#define LOCK_FILE "saved-games.lock"
#define SUFFIX ".ini"

struct SaveSlot {
    char *path;
    int lock;
};

typedef struct {
    char *path;
    gint64 saved_at;
} Saved;

gboolean save_slot_belongs(const char *family, const char *path)
{
    g_autofree char *start = state_file_path(family);
    if (!g_str_has_prefix(path, start) || !g_str_has_suffix(path, SUFFIX))
        return FALSE;
    const char *rest = path + strlen(start);
    return g_str_equal(rest, SUFFIX) || (*rest == '-' && !strchr(rest, '/'));
}

static int latest_first(const void *first, const void *second)
{
    const Saved *one = first, *other = second;
    return (one->saved_at < other->saved_at) - (one->saved_at > other->saved_at);
}

GStrv save_slot_list(const char *family)
{
    g_autofree char *folder = state_file_path("");
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Saved));
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = state_file_path(name);
        GStatBuf status;
        if (!save_slot_belongs(family, path) || g_stat(path, &status) != 0)
            continue;
        Saved saved = {g_steal_pointer(&path),
                       status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000};
        g_array_append_val(found, saved);
    }
    g_array_sort(found, latest_first);
    GStrv paths = g_new0(char *, found->len + 1);
    for (guint i = 0; i < found->len; i++)
        paths[i] = g_array_index(found, Saved, i).path;
    return paths;
}

/* Each slot is one byte of one empty file, so that claims leave nothing behind. Where nothing can
 * be locked the claim is granted, and saving says what is wrong. */
SaveSlot *save_slot_claim(const char *path)
{
    g_autofree char *folder = state_file_path(""), *lock = state_file_path(LOCK_FILE);
    g_autofree char *name = g_path_get_basename(path);
    g_mkdir_with_parents(folder, 0700);
    g_autoptr(SaveSlot) slot = g_new(SaveSlot, 1);
    *slot = (SaveSlot){g_strdup(path), g_open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0600)};
    struct flock byte = {.l_type = F_WRLCK, .l_start = g_str_hash(name) % G_MAXINT32, .l_len = 1};
    if (slot->lock >= 0 && fcntl(slot->lock, F_OFD_SETLK, &byte) != 0 && errno == EAGAIN)
        return NULL;
    return g_steal_pointer(&slot);
}

SaveSlot *save_slot_claim_empty(const char *family)
{
    for (int number = 1;; number++) {
        g_autofree char *name = number == 1 ? g_strconcat(family, SUFFIX, NULL)
                                            : g_strdup_printf("%s-%d" SUFFIX, family, number);
        g_autofree char *path = state_file_path(name);
        g_autoptr(SaveSlot) slot = save_slot_claim(path);
        if (slot && !g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&slot);
    }
}

SaveSlot *save_slot_claim_latest(const char *family)
{
    g_auto(GStrv) paths = save_slot_list(family);
    SaveSlot *slot = NULL;
    for (char **path = paths; *path && !slot; path++)
        slot = save_slot_claim(*path);
    return slot ? slot : save_slot_claim_empty(family);
}

const char *save_slot_path(const SaveSlot *slot)
{
    return slot->path;
}

void save_slot_release(SaveSlot *slot)
{
    if (slot->lock >= 0)
        close(slot->lock);
    g_free(slot->path);
    g_free(slot);
}
