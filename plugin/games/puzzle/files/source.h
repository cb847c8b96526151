/* The pictures and the album that come with Parlour. */
#pragma once

#include <gio/gio.h>

/* A file of skins/pictures/ that is compiled in, followed by a NUL; or NULL. */
GBytes *puzzle_source_builtin(const char *name);
