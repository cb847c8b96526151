/* A duel's file, in the product's slots, on a disk that tears, garbles and damages what it is
 * given.
 */
#pragma once

#include "plugin/core/disk/slots.h"

typedef struct {
    Slots slots;
    gsize size;
    guint8 *cache;   /* what a reader sees */
    guint8 *platter; /* what outlasts a power cut */
    char *stored;    /* the last text that was promised to be kept */
    char *attempted;
    gboolean is_open;
    gboolean loses_power; /* at the next flush */
} FaultyDisk;

/* FALSE if the power failed meanwhile, in which case the caller cuts it. */
gboolean faulty_disk_store(FaultyDisk *disk, const char *text);
/* Each sector that is not flushed stays as it was, is written, or becomes noise. */
void faulty_disk_cut_power(FaultyDisk *disk, GRand *random);
/* One stretch of any length becomes noise or zeros, or has a bit turned. */
void faulty_disk_damage(FaultyDisk *disk, GRand *random);
/* As a new process reads it. NULL if the file is refused; an older text fails the test. */
char *faulty_disk_read(FaultyDisk *disk);
void faulty_disk_clear(FaultyDisk *disk);
