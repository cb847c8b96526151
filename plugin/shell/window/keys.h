/* Shortcuts on any keyboard layout. */
#pragma once

#include <gtk/gtk.h>

/* What the key counts as in a shortcut, if that is not what it types; or else 0. Where the top row
 * has no digits, or the layout no Latin letters, a key goes by its place on a US keyboard. */
guint keys_by_place(const GdkEventKey *event);
/* Activates that key's shortcut or mnemonic, which GTK would not find. For a key press that nothing
 * else has taken. */
gboolean keys_activate(GtkWindow *window, const GdkEventKey *event);
