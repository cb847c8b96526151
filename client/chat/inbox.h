/* Brings what arrives to its conversation. */
#pragma once

#include "client/chat/chat.h"

/* From now on, offers each stanza to the plugin, and otherwise shows any text in it. */
void inbox_attach(Chat *chat);
/* Brings back what was left unread last time. */
void inbox_show_left_unread(Chat *chat);
