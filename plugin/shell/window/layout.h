/* The pieces that the shell's own windows are made of. */
#pragma once

#include "plugin/shell/game.h"

/* Plain text that wraps. `style` is a style class, or NULL. */
GtkWidget *layout_label_new(const char *text, const char *style);
GtkWidget *layout_centred_label_new(const char *text, const char *style);
/* A column with margins. */
GtkWidget *layout_page_new(void);
/* Scrolls up and down if it must, following the focus. */
GtkWidget *layout_scroller_new(GtkWidget *page);

/* Adds a heading and an empty framed list, which it returns. */
GtkWidget *layout_add_list(GtkWidget *page, const char *heading);
/* `detail` goes beneath the title and `trailer` to its right; either may be NULL. */
GtkWidget *layout_add_row(GtkWidget *list, const char *title, const char *detail,
                          GtkWidget *trailer);

/* A game's icon, or for NULL Parlour's. */
GtkWidget *layout_icon_new(const Game *game, int size);
GdkPixbuf *layout_render_icon(const Game *game, int size);
