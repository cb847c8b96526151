#include "plugin/core/disk/slots.h"

#include <string.h>

#define COUNT 4
/* No two slots share a block of the disk. */
#define BLOCK 4096
/* The format's version, the slot's size, the generation, and then a digest of those and the text.
 */
#define NAME "parlour-slot-1 "
#define HEAD NAME "%08" G_GSIZE_MODIFIER "x %016" G_GINT64_MODIFIER "x "
#define GENERATION_AT (sizeof NAME - 1 + 9)
#define TEXT_AT (GENERATION_AT + 17 + 65)
#define SUPERSEDED ""

static char *slot_of(gsize size, guint64 generation, const char *text)
{
    g_autofree char *head = g_strdup_printf(HEAD, size, generation);
    g_autofree char *signed_part = g_strconcat(head, text, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, signed_part, -1);
    return g_strconcat(head, digest, "\n", text, NULL);
}

static gboolean write_pair(gsize size, guint64 generation, const char *text, const SlotsDisk *calls,
                           void *disk)
{
    g_autofree char *slot = slot_of(size, generation, text);
    gsize length = strlen(slot) + 1, first = generation % 2;
    return length <= size && calls->write(disk, first * size, slot, length) &&
           calls->write(disk, (first + 2) * size, slot, length);
}

gboolean slots_overwrite(Slots *slots, const char *text, const SlotsDisk *calls, void *disk)
{
    guint64 last = slots->generation++;
    /* The marks reach the disk later, and guard a file that decays while it lies there. */
    return write_pair(slots->size, last + 1, text, calls, disk) && calls->flush(disk) &&
           write_pair(slots->size, last, SUPERSEDED, calls, disk);
}

static gboolean write_memory(void *memory, gsize offset, const char *bytes, gsize size)
{
    memcpy((char *)memory + offset, bytes, size);
    return TRUE;
}

GBytes *slots_begin(Slots *slots, const char *text)
{
    static const SlotsDisk calls = {.write = write_memory};
    gsize room = TEXT_AT + strlen(text) * 5 / 4;
    *slots = (Slots){.size = (room / BLOCK + 1) * BLOCK, .generation = 1};
    char *file = g_malloc0_n(COUNT, slots->size);
    write_pair(slots->size, 0, SUPERSEDED, &calls, file);
    write_pair(slots->size, 1, text, &calls, file);
    return g_bytes_new_take(file, COUNT * slots->size);
}

/* NULL unless the slot is whole. */
static const char *read_slot(const char *slot, gsize size, guint64 *generation)
{
    gsize length = strnlen(slot, size);
    if (length < TEXT_AT || length == size)
        return NULL;
    *generation = g_ascii_strtoull(slot + GENERATION_AT, NULL, 16);
    g_autofree char *wanted = slot_of(size, *generation, slot + TEXT_AT);
    return g_str_equal(slot, wanted) ? slot + TEXT_AT : NULL;
}

gboolean slots_may_be_in(GBytes *file)
{
    return g_bytes_get_size(file) > 0 && g_bytes_get_size(file) % ((gsize)COUNT * BLOCK) == 0;
}

char *slots_read(GBytes *file)
{
    gsize total = 0;
    const char *bytes = g_bytes_get_data(file, &total), *newest = NULL;
    if (!slots_may_be_in(file))
        return NULL;
    guint whole = 0;
    guint64 highest = 0, generation = 0;
    for (gsize at = 0; at < total; at += total / COUNT) {
        const char *text = read_slot(bytes + at, total / COUNT, &generation);
        whole += text != NULL;
        if (text && (!newest || generation > highest)) {
            newest = text;
            highest = generation;
        }
    }
    /* One slot alone does not show that no later text was stored. */
    return whole >= 2 && !g_str_equal(newest, SUPERSEDED) ? g_strdup(newest) : NULL;
}
