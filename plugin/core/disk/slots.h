/* A file that is changed in place with one flush, and never passes for an older state.
 *
 * It has four slots, A B A' B'. Each text goes into one pair, and once that is flushed the other
 * pair is marked as superseded. A torn write leaves the pair before it whole. Damage to one stretch
 * of the file, however long, cannot take both copies of the newest text and spare both of the last.
 * This does no I/O of its own, so that a simulation can tear and damage the writes. */
#pragma once

#include <glib.h>

typedef struct {
    gsize size;         /* of each */
    guint64 generation; /* of the newest text */
} Slots;

typedef struct {
    gboolean (*write)(void *disk, gsize offset, const char *bytes, gsize size);
    gboolean (*flush)(void *disk);
} SlotsDisk;

/* A whole file that holds `text`, with room to grow. The caller puts it in place atomically. */
GBytes *slots_begin(Slots *slots, const char *text);
/* FALSE if the text does not fit or the disk fails. The file must then be begun again. */
gboolean slots_overwrite(Slots *slots, const char *text, const SlotsDisk *calls, void *disk);
gboolean slots_may_be_in(GBytes *file);
/* The newest text. NULL for another kind of file, or if that text may have been lost. */
char *slots_read(GBytes *file);
