/* Saves a game a moment after it changes, so that a run of moves waits for the disk only once. */
#pragma once

#include <glib.h>

typedef struct {
    void (*save)(void *data);
    void *data;
    guint timer;
} Autosave;

void autosave_soon(Autosave *autosave);
/* Returns whether a save was due. */
gboolean autosave_cancel(Autosave *autosave);
