/* The row under the table: a message, and the buttons that answer it. In a narrow window the
 * buttons go below. Its height depends on its width alone, so that an offer cannot move the board
 * from under the pointer. */
#pragma once

#include <gtk/gtk.h>

#define MESSAGE_BAR_BUTTONS 3

typedef struct {
    const char *label; /* with a mnemonic; NULL for no button */
    const char *action;
    gboolean suggested;
} BarButton;

/* Plain text; either line may be NULL. */
typedef struct {
    gboolean victory; /* shows the skin's victory symbol */
    const char *heading;
    const char *text;
    BarButton buttons[MESSAGE_BAR_BUTTONS];
} BarContent;

#define MINE_TYPE_MESSAGE_BAR (mine_message_bar_get_type())
G_DECLARE_FINAL_TYPE(MineMessageBar, mine_message_bar, MINE, MESSAGE_BAR, GtkFixed)

GtkWidget *mine_message_bar_new(void);
void mine_message_bar_show(MineMessageBar *bar, const BarContent *content);
