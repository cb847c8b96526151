/* Where pictures and albums are read from. */
#pragma once

#include <gio/gio.h>

/* Refuses what is not an ordinary file, or is longer than `max_bytes`. Errors do not name it. */
GInputStream *puzzle_source_open(const char *path, goffset max_bytes, GError **error);
/* A file of skins/pictures/ that is compiled in, followed by a NUL; or NULL. */
GBytes *puzzle_source_builtin(const char *name);
