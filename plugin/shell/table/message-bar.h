/* The status line under the table, with its buttons. In a narrow window they go below it. Its
 * height depends on its width alone, so that nothing in it can move the board.
 *
 * Keep each button in one slot. One that has just come, changed or moved takes no click for a
 * moment, since that click was meant for whatever was there before. */
#pragma once

#include <gtk/gtk.h>

#define MESSAGE_BAR_STANDING 2
#define MESSAGE_BAR_BUTTONS 4

typedef struct {
    const char *label; /* with a mnemonic; NULL for no button */
    const char *action;
    gboolean suggested;
} BarButton;

/* Plain text, which follows the status; either part may be NULL. */
typedef struct {
    const char *heading; /* something to answer */
    const char *text;
    BarButton standing[MESSAGE_BAR_STANDING]; /* at the left, all through a game */
    BarButton buttons[MESSAGE_BAR_BUTTONS];   /* at the right, for the moment */
} BarContent;

#define DUEL_TYPE_MESSAGE_BAR (duel_message_bar_get_type())
G_DECLARE_FINAL_TYPE(DuelMessageBar, duel_message_bar, DUEL, MESSAGE_BAR, GtkFixed)

GtkWidget *duel_message_bar_new(void);
void duel_message_bar_show(DuelMessageBar *bar, const char *status, const BarContent *content);
