/* Text files as people really save them. */
#pragma once

#include <glib.h>

/* Clean UTF-8 with "\n" line ends and no byte order mark. Takes UTF-8, UTF-16, UTF-32 and, failing
 * those, Windows-1252. Fails with a G_CONVERT_ERROR for what is not text. */
char *text_decode(const char *data, gsize length, GError **error);
