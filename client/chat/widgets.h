/* Small widgets that the chat's windows share. */
#pragma once

#include <gtk/gtk.h>

#define WIDGETS_GAP 6
#define WIDGETS_MARGIN 12
#define WIDGETS_ICON "parlour"

/* A strip with a sentence, to which buttons can be added. */
typedef struct {
    GtkWidget *widget;
    GtkWidget *label;
} Banner;

void widgets_load_style(void);
/* These two give the widget back. */
GtkWidget *widgets_named(GtkWidget *widget, const char *accessible_name);
GtkWidget *widgets_styled(GtkWidget *widget, const char *style_class);

/* Plain text on one line, cut short if need be. */
GtkWidget *widgets_new_line(const char *text);
GtkWidget *widgets_new_paragraph(const char *text);
GtkWidget *widgets_new_scroller(GtkWidget *child);
/* Takes `menu` over. Without an icon, the name is its label. */
GtkWidget *widgets_new_menu_button(const char *icon, const char *name, GMenuModel *menu);
/* Adds a labelled entry as the grid's row `row`. */
GtkEntry *widgets_add_field(GtkGrid *grid, int row, const char *label, const char *hint);
void widgets_hide_typing(GtkEntry *entry);

Banner widgets_new_banner(GtkMessageType type);
/* NULL hides it. */
void widgets_set_banner(Banner banner, const char *text);
