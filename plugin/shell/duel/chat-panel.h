/* The last lines of the conversation with the opponent, and a line to type in. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/core/transcript.h"

#define CHAT_TYPE_PANEL (chat_panel_get_type())
G_DECLARE_FINAL_TYPE(ChatPanel, chat_panel, CHAT, PANEL, GtkBox)

/* A click on `board` leaves the keyboard here, and Escape takes it there. */
ChatPanel *chat_panel_new(GtkWidget *board);
/* Call before it is shown, and again when the opponent's address changes. */
void chat_panel_follow(ChatPanel *panel, Transcript *transcript, const char *peer_name);
/* Returns the line that now has the keyboard, or NULL if the window has no room for the panel. */
GtkEntry *chat_panel_focus(ChatPanel *panel);
/* Whether a line is being typed, or one has lately been said. */
gboolean chat_panel_is_in_use(ChatPanel *panel);
