/* Small widgets for every window: the shell's, the games' and the chat client's. All text is plain.
 */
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

/* These four give the widget back. */
GtkWidget *widgets_named(GtkWidget *widget, const char *accessible_name);
GtkWidget *widgets_styled(GtkWidget *widget, const char *style_class);
GtkWidget *widgets_suggested(GtkWidget *button);
GtkWidget *widgets_add(GtkWidget *container, GtkWidget *widget);

/* Plain text on one line, cut short if need be. */
GtkWidget *widgets_new_line(const char *text);
/* Text that wraps. `style` is a style class, or NULL. */
GtkWidget *widgets_new_label(const char *text, const char *style);
GtkWidget *widgets_new_centred_label(const char *text, const char *style);
/* A narrower one, for a form. */
GtkWidget *widgets_new_paragraph(const char *text);
/* One that is hidden until widgets_set_label() gives it text. */
GtkWidget *widgets_new_optional_label(const char *style);
/* Hides the label for NULL. Unchanged text costs no layout. */
void widgets_set_label(GtkWidget *label, const char *text);

/* The label has a mnemonic. It calls `clicked` with `data` first. */
GtkWidget *widgets_new_button(const char *label, GCallback clicked, gpointer data);
/* Its label wraps. */
GtkWidget *widgets_new_check_button(const char *label);
GtkWidget *widgets_new_action_button(const char *label, const char *action);
/* One that is shown already, and whose click leaves the keyboard's focus on the board. */
GtkWidget *widgets_new_board_button(const char *label, const char *action);
/* Makes it stand out, and the one that Enter presses in its window. */
void widgets_make_default(GtkWidget *button);

/* A column with a dialog's margins. */
GtkWidget *widgets_new_column(void);
GtkWidget *widgets_new_scroller(GtkWidget *child);
/* Takes `menu` over. Without an icon, the name is its label. */
GtkWidget *widgets_new_menu_button(const char *icon, const char *name, GMenuModel *menu);
/* Adds a labelled entry as the grid's row `row`. */
GtkEntry *widgets_add_field(GtkGrid *grid, int row, const char *label, const char *hint);
void widgets_hide_typing(GtkEntry *entry);

Banner widgets_new_banner(GtkMessageType type);
/* NULL hides it. */
void widgets_set_banner(Banner banner, const char *text);
