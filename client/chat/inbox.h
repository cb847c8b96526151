/* Chat messages, to and from their conversations. */
#pragma once

#include "client/chat/chat.h"

/* Offers the stanza to the plugin, and otherwise shows any text in it. */
void inbox_receive(Chat *chat, const XmlNode *stanza);
/* FALSE, with a note in the conversation, if it cannot be sent now. */
gboolean inbox_send(Conversation *conversation, const char *text);
