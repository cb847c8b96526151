/* Brings what arrives to its conversation. */
#pragma once

#include "client/chat/chat.h"

/* Offers the stanza to the plugin, and otherwise shows any text in it. */
void inbox_receive(Chat *chat, const XmlNode *stanza);
