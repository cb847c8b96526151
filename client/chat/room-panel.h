/* What a room adds to a conversation: its occupants, and the way back in when we are outside. */
#pragma once

#include "client/chat/chat.h"

/* Gives the conversation its `room`. */
void room_panel_attach(Conversation *conversation);
