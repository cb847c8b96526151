/* Saves a game a moment after it changes, so that a run of moves waits for the disk only once. */
#pragma once

#include "base/save-slot.h"

typedef struct {
    void (*save)(void *data);
    void *data;
    SaveSlot *slot; /* where the game is saved, or NULL */
    guint timer;
} Autosave;

void autosave_soon(Autosave *autosave);
/* Returns whether a save was due. */
gboolean autosave_cancel(Autosave *autosave);

/* The slot's file, or NULL without a slot. */
const char *autosave_path(const Autosave *autosave);
/* Releases the slot, with any save that was due to it, and takes this one over. It may be NULL. */
void autosave_set_slot(Autosave *autosave, SaveSlot *slot);
