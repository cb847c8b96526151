/* Loading the usual fonts on a thread, while GTK reads its theme. */
#pragma once

#include <gtk/gtk.h>

typedef struct FontLoader FontLoader;

/* Before the display opens. Pango begins to list the installed fonts. */
FontLoader *font_loader_new(void);
/* Once it is open. */
void font_loader_start(FontLoader *loader, GdkScreen *screen);
/* Before any text is laid out: gives GTK what was loaded, and frees the loader. */
void font_loader_finish(FontLoader *loader);
