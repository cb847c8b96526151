#include "tests/protocol/duel/faulty-disk.h"

#include <string.h>

#include "tests/protocol/duel/driver.h"

#define SECTOR 512

static gboolean write_cache(void *data, gsize offset, const char *bytes, gsize size)
{
    FaultyDisk *disk = data;
    g_assert_cmpuint(offset + size, <=, disk->size);
    memcpy(disk->cache + offset, bytes, size);
    return TRUE;
}

static gboolean flush(void *data)
{
    FaultyDisk *disk = data;
    if (!disk->loses_power)
        memcpy(disk->platter, disk->cache, disk->size);
    return !disk->loses_power;
}

static void set_text(char **place, const char *text)
{
    g_free(*place);
    *place = g_strdup(text);
}

gboolean faulty_disk_store(FaultyDisk *disk, const char *text)
{
    static const SlotsDisk calls = {.write = write_cache, .flush = flush};
    set_text(&disk->attempted, text);
    if (!disk->is_open || !slots_overwrite(&disk->slots, text, &calls, disk)) {
        if (disk->loses_power)
            return FALSE;
        faulty_disk_clear(disk);
        disk->cache = g_bytes_unref_to_data(slots_begin(&disk->slots, text), &disk->size);
        disk->platter = g_memdup2(disk->cache, disk->size);
        disk->is_open = TRUE;
    }
    set_text(&disk->stored, text);
    return TRUE;
}

void faulty_disk_cut_power(FaultyDisk *disk, GRand *random)
{
    for (gsize at = 0; at < disk->size; at += SECTOR) {
        if (memcmp(disk->platter + at, disk->cache + at, SECTOR) == 0)
            continue;
        int fate = g_rand_int_range(random, 0, 8);
        if (fate == 0)
            driver_fill(random, disk->platter + at, SECTOR);
        else if (fate > 2)
            memcpy(disk->platter + at, disk->cache + at, SECTOR);
        memcpy(disk->cache + at, disk->platter + at, SECTOR);
    }
    disk->loses_power = FALSE;
}

void faulty_disk_damage(FaultyDisk *disk, GRand *random)
{
    if (!disk->size)
        return;
    gsize start = (gsize)g_rand_int_range(random, 0, (gint32)disk->size);
    gsize length = 1 + (gsize)g_rand_int_range(random, 0, (gint32)(disk->size - start));
    int kind = g_rand_int_range(random, 0, 3);
    if (kind == 0)
        disk->cache[start] ^= 1;
    else if (kind == 1)
        memset(disk->cache + start, 0, length);
    else
        driver_fill(random, disk->cache + start, length);
    memcpy(disk->platter + start, disk->cache + start, kind == 0 ? 1 : length);
}

char *faulty_disk_read(FaultyDisk *disk)
{
    g_autoptr(GBytes) file = g_bytes_new_static(disk->cache, disk->size);
    disk->is_open = FALSE;
    char *text = slots_read(file);
    if (text && g_strcmp0(text, disk->attempted) == 0)
        set_text(&disk->stored, text);
    if (text)
        g_assert_cmpstr(text, ==, disk->stored);
    return text;
}

void faulty_disk_clear(FaultyDisk *disk)
{
    g_free(disk->cache);
    g_free(disk->platter);
    g_free(disk->stored);
    g_free(disk->attempted);
    *disk = (FaultyDisk){0};
}
