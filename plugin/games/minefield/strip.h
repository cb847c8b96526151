/* The row under the table: a message, and the buttons that answer it. In a narrow window the
 * buttons go below. Its height depends on its width alone, so that an offer cannot move the board
 * from under the pointer. */
#pragma once

#include <gtk/gtk.h>

#define STRIP_BUTTONS 3

typedef struct {
    const char *label; /* with a mnemonic; NULL for no button */
    const char *action;
    gboolean suggested;
} StripButton;

/* Plain text; either line may be NULL. */
typedef struct {
    gboolean victory; /* shows the skin's victory symbol */
    const char *heading;
    const char *text;
    StripButton buttons[STRIP_BUTTONS];
} StripContent;

#define MINE_TYPE_STRIP (mine_strip_get_type())
G_DECLARE_FINAL_TYPE(MineStrip, mine_strip, MINE, STRIP, GtkFixed)

GtkWidget *mine_strip_new(void);
void mine_strip_show(MineStrip *strip, const StripContent *content);
