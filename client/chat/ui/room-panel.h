/* What a room adds to a conversation: its occupants, and the way back in when we are outside. */
#pragma once

#include "client/chat/plugin.h"
#include "client/chat/ui/conversation.h"

void room_panel_attach(Conversation *conversation, Plugin *plugin);
