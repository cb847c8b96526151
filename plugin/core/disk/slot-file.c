#include "plugin/core/disk/slot-file.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/state-file.h"
#include "plugin/core/disk/slots.h"

struct SlotFile {
    char *path;
    Slots slots;
    GStatBuf made;
};

SlotFile *slot_file_new(const char *path, const char *text, GError **error)
{
    SlotFile file = {0};
    g_autoptr(GBytes) whole = slots_begin(&file.slots, text);
    if (!state_file_write_bytes(path, whole, error))
        return NULL;
    g_stat(path, &file.made);
    file.path = g_strdup(path);
    return g_memdup2(&file, sizeof file);
}

void slot_file_free(SlotFile *file)
{
    g_free(file->path);
    g_free(file);
}

static gboolean write_at(void *descriptor, gsize offset, const char *bytes, gsize size)
{
    return pwrite(*(int *)descriptor, bytes, size, (off_t)offset) == (gssize)size;
}

static gboolean flush(void *descriptor)
{
    return fdatasync(*(int *)descriptor) == 0;
}

gboolean slot_file_write(SlotFile *file, const char *text)
{
    static const SlotsDisk calls = {.write = write_at, .flush = flush};
    /* Opened each time, since a bot has thousands of games. */
    int descriptor = g_open(file->path, O_WRONLY | O_CLOEXEC, 0);
    if (descriptor < 0)
        return FALSE;
    GStatBuf now;
    gboolean is_written = fstat(descriptor, &now) == 0 && now.st_ino == file->made.st_ino &&
                          now.st_size == file->made.st_size &&
                          slots_overwrite(&file->slots, text, &calls, &descriptor);
    close(descriptor);
    /* Others learn from the folder's time that a game has moved on. */
    g_autofree char *folder = g_path_get_dirname(file->path);
    utimensat(AT_FDCWD, folder, NULL, 0);
    return is_written;
}

GBytes *slot_file_read(const char *path, gsize limit, GError **error)
{
    g_autoptr(GBytes) before = NULL;
    for (;;) {
        g_autoptr(GBytes) bytes = file_read(path, limit, error);
        char *text = bytes ? slots_read(bytes) : NULL;
        if (text)
            return g_bytes_new_take(text, strlen(text));
        /* What another process wrote while we read is not damaged. */
        if (!bytes || !slots_may_be_in(bytes) || (before && g_bytes_equal(before, bytes)))
            return g_steal_pointer(&bytes);
        g_clear_pointer(&before, g_bytes_unref);
        before = g_steal_pointer(&bytes);
    }
}
