/* The last lines of the conversation with the opponent or the room, and a line to type in. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/core/transcript.h"
#include "plugin/shell/table/table-window.h"

#define CHAT_TYPE_PANEL (chat_panel_get_type())
G_DECLARE_FINAL_TYPE(ChatPanel, chat_panel, CHAT, PANEL, GtkBox)

/* A click on `board` leaves the keyboard here, and Escape takes it there. It may be NULL. */
ChatPanel *chat_panel_new(GtkWidget *board);
/* One in a window that is not shown yet, which it widens. */
ChatPanel *chat_panel_beside_board(TableWindow *window, const Rules *rules);
/* Call before it is shown, and again when the opponent's address changes. A room has no
 * `peer_name`. */
void chat_panel_follow(ChatPanel *panel, Transcript *transcript, const char *peer_name);
/* Returns the line that now has the keyboard, or NULL if the window has no room for the panel. */
GtkEntry *chat_panel_focus(ChatPanel *panel);
/* Whether a line is being typed, or one has lately been said. */
gboolean chat_panel_is_in_use(ChatPanel *panel);
