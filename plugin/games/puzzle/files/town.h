/* The picture of the puzzle of the day: a town on a hill, which is another for each seed. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

/* At 4 to 3. Any thread may call it. */
GdkPixbuf *puzzle_town_paint(guint32 seed, int width);
