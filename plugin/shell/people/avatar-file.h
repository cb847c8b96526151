/* An avatar is a stranger's file, so its size is checked before any of it is decoded. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#define AVATAR_MAX_BYTES (1 << 20)
#define AVATAR_MAX_SIDE 2048
/* What it is scaled to: enough for the largest face at twice the resolution. */
#define AVATAR_KEPT_SIDE 128

/* The middle square of a PNG or a JPEG within those limits, or NULL. Any thread may call it. */
GdkPixbuf *avatar_file_load(const char *path);
