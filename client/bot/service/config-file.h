/* The file behind --config: one `option = value` a line, as people type them. */
#pragma once

#include <glib.h>

#define CONFIG_FILE_VERSION 1
#define CONFIG_FILE_MAX_BYTES 65536

/* The command line's words that `text` stands for. `tables` is a NULL-ended list of the options
 * that it may have. File names count from `folder`. An error names the line. */
GStrv config_file_parse(const char *text, const char *folder, const GOptionEntry *const *tables,
                        GError **error);
/* The same for a file, which an error then names too. */
GStrv config_file_read(const char *path, const GOptionEntry *const *tables, GError **error);
