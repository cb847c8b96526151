/* Reading a file that may be anything at all. Errors are G_FILE_ERRORs whose message is a sentence
 * that gives the cause, and does not name the file. */
#pragma once

#include <glib.h>

/* Refuses a folder, a pipe or a device, which would freeze a window, and a file over `limit`. */
gboolean file_check(const char *path, gsize limit, GError **error);
/* All of a file that passes that check. */
GBytes *file_read(const char *path, gsize limit, GError **error);
/* Up to `count` bytes from the start of anything that can be read, a pipe too. */
GBytes *file_read_start(const char *path, gsize count, GError **error);
