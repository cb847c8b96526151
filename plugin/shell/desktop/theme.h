/* Light and dark. The windows follow the desktop's colour scheme unless the settings choose one.
 * GTK redraws every widget when it changes, so it is enough to ask while drawing. */
#pragma once

#include <gtk/gtk.h>

/* The values of SETTING_THEME, ending with NULL. */
extern const char *const theme_choices[];

/* Once the display is open. app_open_display() calls this. */
void theme_init(void);

gboolean theme_is_dark(void);
/* Adds a game's own style sheet for the rest of the process; the same text is added only once. */
void theme_add_css(const char *css);
