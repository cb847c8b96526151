/* The last lines of the conversation with the opponent, and a line to type in. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/core/transcript.h"

#define CHAT_TYPE_PANEL (chat_panel_get_type())
G_DECLARE_FINAL_TYPE(ChatPanel, chat_panel, CHAT, PANEL, GtkBox)

/* It keeps words from `board`: those typed there come here instead, and a click there leaves the
 * keyboard here. */
ChatPanel *chat_panel_new(GtkWidget *board);
/* Call before it is shown, and again when the opponent's address changes. */
void chat_panel_follow(ChatPanel *panel, Transcript *transcript, const char *peer_name);
/* FALSE if the window has no room for the panel. */
gboolean chat_panel_focus(ChatPanel *panel);
/* Whether a line is being typed, or one has lately been said. */
gboolean chat_panel_is_in_use(ChatPanel *panel);
