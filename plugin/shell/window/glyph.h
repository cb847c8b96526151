/* Small pictures for buttons, in the colour of the text. They are drawn here because the first
 * themed icon loads the icon theme and librsvg, which would cost more than the rest of start-up. */
#pragma once

#include <gtk/gtk.h>

typedef enum {
    GLYPH_MENU,
    GLYPH_CLOSE,
    GLYPH_MINIMISE,
    GLYPH_MAXIMISE,
    GLYPH_NEW,
    GLYPH_UNDO,
    GLYPH_REDO,
    GLYPH_HINT,
    GLYPH_CHAT,
    GLYPH_PICTURE,
    GLYPH_FIRST,
    GLYPH_PREVIOUS,
    GLYPH_NEXT,
    GLYPH_LAST,
} Glyph;

/* A visible button. `name` is its tooltip and what a screen reader says; `action` may be NULL. */
GtkWidget *glyph_button_new(Glyph glyph, const char *name, const char *action);
