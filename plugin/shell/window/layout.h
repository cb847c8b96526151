/* The pages and lists that the shell's own windows are made of. Smaller pieces are in widgets.h. */
#pragma once

#include "plugin/shell/game.h"
#include "plugin/shell/window/widgets.h"

/* A column with margins. */
GtkWidget *layout_page_new(void);
/* Scrolls up and down if it must, following the focus. */
GtkWidget *layout_scroller_new(GtkWidget *page);

/* Adds a heading and an empty framed list, which it returns. */
GtkWidget *layout_add_list(GtkWidget *page, const char *heading);
/* `detail` goes beneath the title and `trailer` to its right; either may be NULL. */
GtkWidget *layout_add_row(GtkWidget *list, const char *title, const char *detail,
                          GtkWidget *trailer);
/* Puts an icon or a face ahead of the title. */
void layout_set_row_picture(GtkWidget *row, GtkWidget *picture);

/* A game's icon, or for NULL Parlour's. */
GtkWidget *layout_icon_new(const Game *game, int size);
GdkPixbuf *layout_render_icon(const Game *game, int size);
