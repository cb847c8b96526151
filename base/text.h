/* Text files as people really save them. */
#pragma once

#include <glib.h>

/* Clean UTF-8 with "\n" line ends and no byte order mark. Takes UTF-8, and UTF-16 or UTF-32 with
 * such a mark. Anything else fails with a G_CONVERT_ERROR that says to save it as UTF-8. */
char *text_decode(const char *data, gsize length, GError **error);
