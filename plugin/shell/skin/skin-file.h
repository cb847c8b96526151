/* A skin as a file: a sheet of sixteen pictures in two rows. It needs no display. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "skins/pictures.h"

/* A BMP or a PNG, whatever its name. The error names the file and the cause. */
GdkPixbuf *skin_file_load(const char *path, GError **error);
/* The error is the cause alone. */
GdkPixbuf *skin_file_decode(const guint8 *data, gsize size, GError **error);

/* 0xRRGGBB. */
unsigned skin_file_get_colour(GdkPixbuf *sheet, SkinColour colour);
/* It shares the sheet's pixels. */
GdkPixbuf *skin_file_cut(GdkPixbuf *sheet, SkinPicture picture);
