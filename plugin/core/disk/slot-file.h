/* Slots in a real file. */
#pragma once

#include <glib.h>

typedef struct SlotFile SlotFile;

/* Replaces the file atomically and durably. */
SlotFile *slot_file_new(const char *path, const char *text, GError **error);
/* Durable. After FALSE the file holds the last text or this one, and a new one must be made. */
gboolean slot_file_write(SlotFile *file, const char *text);
void slot_file_free(SlotFile *file);

/* Like file_read(), but of a file with slots it gives the newest text, if that is sure. */
GBytes *slot_file_read(const char *path, gsize limit, GError **error);
